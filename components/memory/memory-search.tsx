'use client';

import Form from 'next/form';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/field';

interface MemorySearchProps {
  projects: { path: string; name: string }[];
  repo: string;
  query: string;
}

export function MemorySearch({ projects, repo, query }: MemorySearchProps) {
  const isShared = (name: string) => projects.filter((project) => project.name === name).length > 1;
  return (
    <Form action="/memory" className="flex flex-wrap gap-2">
      <Select
        name="repo"
        aria-label="Project"
        defaultValue={repo}
        onChange={(event) => event.currentTarget.form?.requestSubmit()}
        className="w-full sm:w-56"
      >
        {projects.map(({ path, name }) => (
          <option key={path} value={path}>
            {isShared(name) ? path : name}
          </option>
        ))}
      </Select>
      <Input
        type="search"
        name="q"
        aria-label="Search memory"
        placeholder="Search memory"
        defaultValue={query}
        className="flex-1"
      />
      <Button type="submit">Search</Button>
    </Form>
  );
}
