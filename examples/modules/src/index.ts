import { openAiGateway } from './openai-gateway.ts';
import { storage } from './storage.ts';

export default [openAiGateway, storage];
