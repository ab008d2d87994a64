export interface ProjectView {
  id: string;
  name: string;
  path: string;
  setup: string | null;
  referee: string | null;
  protect: string[];
}
