@rem "npm run serve" starts with "exec", so that no shell stands between npm and the server to swallow signals.
@rem Windows has no such command, and finds this file instead.
@%*
