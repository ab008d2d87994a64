export const ProjectOptions = ({ projects }: { projects: { id: string; name: string }[] }) =>
  projects.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
