export const calibrationCommands = {};
