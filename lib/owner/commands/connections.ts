export const connectionsCommands = {};
