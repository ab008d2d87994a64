export const spendCommands = {};
