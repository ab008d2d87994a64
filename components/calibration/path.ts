export const calibratePath = (repo: string): string => `/calibrate?${new URLSearchParams({ repo })}`;
