import { useHotkeys } from 'react-hotkeys-hook';

const TAKES_LETTERS = 'input:not([type=radio]), textarea, select, [role=dialog], [role=menu]';

/** A key that acts on the card in view, unless the owner is typing or in a dialog. */
export function useCardKey(key: string, act: () => void) {
  useHotkeys(key, act, {
    useKey: true,
    preventDefault: true,
    enableOnFormTags: true,
    ignoreEventWhen: ({ target }) => target instanceof Element && target.closest(TAKES_LETTERS) !== null,
  });
}
