# Throwdown on SQLite, behind Caddy, which gets and renews the certificate. It reads SITE, the host name, from .env.
services:
  throwdown:
    build: ../..
    restart: unless-stopped
    init: true
    # No port is published, so visitors can come only through Caddy.
    environment:
      # This is Caddy's address, below. Nobody else's X-Forwarded-For is believed.
      RPS_TRUST_PROXY: 10.203.83.254
      RPS_ADMIN_KEY: ${RPS_ADMIN_KEY:-}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      SITE: ${SITE:?Put your host name in .env, as SITE=games.example}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 10.203.83.254

networks:
  default:
    ipam:
      config:
        # If this range is in use on your network, change it and both addresses above.
        - subnet: 10.203.83.0/24

volumes:
  data:
  certificates:
