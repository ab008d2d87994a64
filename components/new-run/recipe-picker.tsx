import { RECIPES, type Recipe } from './recipes';

interface RecipePickerProps {
  chosen: Recipe | undefined;
  onChange: (recipe: Recipe | undefined) => void;
}

export function RecipePicker({ chosen, onChange }: RecipePickerProps) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-muted">Start from a recipe, or write your own need below</legend>
      <div className="grid grid-cols-2 gap-2 lg:grid-cols-4">
        {RECIPES.map((recipe) => (
          <button
            key={recipe.name}
            type="button"
            aria-pressed={recipe === chosen}
            onClick={() => onChange(recipe === chosen ? undefined : recipe)}
            className="flex flex-col rounded-lg border bg-surface px-3 py-2 text-left hover:border-line-strong aria-pressed:border-accent aria-pressed:bg-accent/5"
          >
            <span className="font-medium">{recipe.name}</span>{' '}
            <span className="text-muted text-xs">{recipe.summary}</span>
          </button>
        ))}
      </div>
    </fieldset>
  );
}
