export const memoryCommands = {};
