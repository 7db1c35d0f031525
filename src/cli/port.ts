export const DEFAULT_PORT = 3000;

/** The variable that gives the port. Kubernetes sets RPS_PORT to a tcp:// URL if it has a Service named `rps`. */
export function portVariable({ RPS_PORT } = process.env): 'RPS_PORT' | 'PORT' {
  return RPS_PORT && !RPS_PORT.startsWith('tcp://') ? 'RPS_PORT' : 'PORT';
}
