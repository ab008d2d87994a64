ALTER TABLE "assignments" ADD COLUMN "repairs" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "ignores_gaps" boolean DEFAULT false NOT NULL;