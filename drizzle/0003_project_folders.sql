ALTER TABLE "projects" ADD COLUMN "folder" text;--> statement-breakpoint
ALTER TABLE "teams" ADD COLUMN "folder" text;--> statement-breakpoint
ALTER TABLE "teams" ADD COLUMN "stays_home" boolean DEFAULT false NOT NULL;