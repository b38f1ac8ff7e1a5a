/** Beside the packaged program: the project's modules. It is there even for none, so that losing it cannot go unnoticed. */
export const MODULES_FILE = 'modules.cjs';

/** From Armature's root. */
export const FUNCTION_PROGRAM = 'dist/cli/packed-function.js';
