export const crewCommands = {};
