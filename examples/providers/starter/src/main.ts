import { provider } from './provider.ts';

await provider.run();
