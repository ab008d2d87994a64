export const standingCommands = {};
