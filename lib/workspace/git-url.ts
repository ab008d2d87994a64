/** True for `https://…`, `ssh://…`, `file://…` and `git@host:path`; false for a folder's path. */
export const isGitUrl = (text: string): boolean =>
  /^((https?|ssh|git|file):\/\/[^\s-]|\w[\w.-]*@\w[\w.-]*:)[^\0\n]+$/.test(text);
