/** The shapes of Kubernetes' own kinds. */
export type { V1Container, V1EnvVar, V1PodSpec, V1Service, V1Volume } from '@kubernetes/client-node';
