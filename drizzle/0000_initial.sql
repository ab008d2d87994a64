CREATE TABLE "audit_log" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"who" text NOT NULL,
	"via" text NOT NULL,
	"command" text NOT NULL,
	"run_id" text,
	"details" text NOT NULL,
	"outcome" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_links" (
	"digest" text PRIMARY KEY NOT NULL,
	"person_id" text NOT NULL,
	"issuer" text,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "people" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"role" text NOT NULL,
	"password" text,
	"identity" text,
	"edition" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "people_name_unique" UNIQUE("name"),
	CONSTRAINT "people_identity_unique" UNIQUE("identity"),
	CONSTRAINT "people_edition_unique" UNIQUE("edition")
);
--> statement-breakpoint
CREATE TABLE "rate_counts" (
	"key" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"ends_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shared_secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "api_tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"role" text NOT NULL,
	"digest" text NOT NULL,
	"agent_digest" text NOT NULL,
	"issuer" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_tokens_digest_unique" UNIQUE("digest"),
	CONSTRAINT "api_tokens_agentDigest_unique" UNIQUE("agent_digest")
);
--> statement-breakpoint
CREATE TABLE "mined_commits" (
	"repository" text NOT NULL,
	"commit" text NOT NULL,
	"parent" text NOT NULL,
	"time" bigint NOT NULL,
	"need" text NOT NULL,
	"tests" text NOT NULL,
	"verdict" text NOT NULL,
	"output" text,
	"seconds" real DEFAULT 0 NOT NULL,
	"dropped_by_owner" boolean DEFAULT false NOT NULL,
	CONSTRAINT "mined_commits_repository_commit_pk" PRIMARY KEY("repository","commit")
);
--> statement-breakpoint
CREATE TABLE "reverted_runs" (
	"run_id" text PRIMARY KEY NOT NULL,
	"reverted_by" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "task_searches" (
	"repository" text PRIMARY KEY NOT NULL,
	"referee" text NOT NULL,
	"setup" text
);
--> statement-breakpoint
CREATE TABLE "mcp_servers" (
	"id" text PRIMARY KEY NOT NULL,
	"repository" text NOT NULL,
	"name" text NOT NULL,
	"address" text NOT NULL,
	"tools" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "notices" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"text" text NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp with time zone DEFAULT now(),
	"failure" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhooks" (
	"url" text NOT NULL,
	"format" text NOT NULL,
	"secret" text NOT NULL,
	"site" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "attachments" (
	"run_id" text PRIMARY KEY NOT NULL,
	"blocks" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "readings" (
	"team_id" text NOT NULL,
	"url" text NOT NULL,
	"reader" text NOT NULL,
	CONSTRAINT "readings_team_id_url_pk" PRIMARY KEY("team_id","url")
);
--> statement-breakpoint
CREATE TABLE "charges" (
	"run_id" text NOT NULL,
	"spender_id" text NOT NULL,
	"model" text NOT NULL,
	"amount" bigint NOT NULL,
	"assumed" boolean NOT NULL,
	"usage" text,
	"at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "grants" (
	"run_id" text PRIMARY KEY NOT NULL,
	"amount" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "leases" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"parent_id" text,
	"ceiling" bigint,
	"granted" bigint,
	"set_aside" bigint NOT NULL,
	"spent" bigint NOT NULL,
	"assumed" bigint NOT NULL,
	"reserved" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "period_caps" (
	"daily" bigint,
	"monthly" bigint
);
--> statement-breakpoint
CREATE TABLE "reservations" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"lease_id" text NOT NULL,
	"model" text NOT NULL,
	"amount" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "machines" (
	"id" text PRIMARY KEY NOT NULL,
	"seen_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "parcels" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"team_id" text NOT NULL,
	"piece" "bytea" NOT NULL,
	"label" text
);
--> statement-breakpoint
CREATE TABLE "facts" (
	"id" text PRIMARY KEY NOT NULL,
	"position" integer GENERATED ALWAYS AS IDENTITY (sequence name "facts_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"repository" text NOT NULL,
	"lineage" text NOT NULL,
	"standing" text NOT NULL,
	"kind" text NOT NULL,
	"text" text NOT NULL,
	"digest" text NOT NULL,
	"cites" text NOT NULL,
	"vouched_by" text NOT NULL,
	"run_id" text,
	"words" "tsvector",
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "findings" (
	"id" text PRIMARY KEY NOT NULL,
	"position" integer GENERATED ALWAYS AS IDENTITY (sequence name "findings_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"repository" text NOT NULL,
	"run_id" text NOT NULL,
	"awaits" text NOT NULL,
	"proposer" text,
	"finding" text NOT NULL,
	"origin" text NOT NULL,
	"vouched_by" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "word_counts" (
	"repository" text NOT NULL,
	"word" text NOT NULL,
	"count" integer NOT NULL,
	CONSTRAINT "word_counts_repository_word_pk" PRIMARY KEY("repository","word")
);
--> statement-breakpoint
CREATE TABLE "payoff_writes" (
	"position" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "payoff_writes_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"entries" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "projects" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"path" text NOT NULL,
	"url" text,
	"environment" text NOT NULL,
	"referee" text,
	"protect" text NOT NULL,
	"timeout_minutes" double precision,
	"packages" text NOT NULL,
	"deploy" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "projects_path_unique" UNIQUE("path")
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "allowances" (
	"id" text PRIMARY KEY NOT NULL,
	"repository" text NOT NULL,
	"total" bigint NOT NULL,
	"per_run" bigint NOT NULL,
	CONSTRAINT "allowances_repository_unique" UNIQUE("repository")
);
--> statement-breakpoint
CREATE TABLE "draws" (
	"run_id" text PRIMARY KEY NOT NULL,
	"allowance_id" text NOT NULL,
	"amount" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "orders" (
	"id" text PRIMARY KEY NOT NULL,
	"need" text NOT NULL,
	"project" text,
	"repository" text,
	"machine" text,
	"after" text,
	"schedule" text,
	"due_at" timestamp with time zone,
	"run_id" text,
	"problem" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "agents" (
	"id" text PRIMARY KEY NOT NULL,
	"team_id" text NOT NULL,
	"position" integer NOT NULL,
	"handle" text NOT NULL,
	"manager" text,
	"role" text NOT NULL,
	"kit" text NOT NULL,
	"model" text NOT NULL,
	"effort" text NOT NULL,
	"allowance" bigint,
	"run_id" text NOT NULL,
	"assignment_id" text NOT NULL,
	"status" text NOT NULL,
	"wait" text,
	"activity" text NOT NULL,
	"next" text NOT NULL,
	"question" text,
	"fence" integer NOT NULL,
	"claimed" boolean NOT NULL,
	"due_at" timestamp with time zone,
	"failures" integer NOT NULL,
	"briefing_id" text,
	"message_count" integer NOT NULL,
	"context_start" integer NOT NULL,
	"context_tokens" integer NOT NULL,
	"entered" text,
	"commit" text NOT NULL,
	"unsaved" boolean NOT NULL,
	"machine" text,
	"move" text,
	"kept" bigint NOT NULL,
	"warned" boolean NOT NULL,
	"steps_left" integer,
	"rounds" integer NOT NULL,
	"last_work" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "assignments" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"position" integer NOT NULL,
	"head" text NOT NULL,
	"reports_to" text,
	"parent_id" text,
	"lease_id" text NOT NULL,
	"status" text NOT NULL,
	"plan" text NOT NULL,
	"referee" text,
	"base" text NOT NULL,
	"brief" text NOT NULL,
	"state" text,
	"result" text,
	"measured" boolean NOT NULL,
	"spent_before" bigint NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "briefings" (
	"id" text PRIMARY KEY NOT NULL,
	"system" text NOT NULL,
	"tools" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cards" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"position" integer NOT NULL,
	"status" text NOT NULL,
	"asker" text,
	"blocks" text,
	"title" text NOT NULL,
	"recommendation" text NOT NULL,
	"amount" bigint,
	"detail" text NOT NULL,
	"problem" text,
	"answer" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"answered_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "chores" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"errand" text NOT NULL,
	"permitted" boolean NOT NULL,
	"fence" integer NOT NULL,
	"claimed" boolean NOT NULL,
	"due_at" timestamp with time zone,
	"failures" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "mail" (
	"id" text PRIMARY KEY NOT NULL,
	"team_id" text NOT NULL,
	"position" integer NOT NULL,
	"agent_id" text NOT NULL,
	"text" text NOT NULL,
	"enclosures" text,
	"wakes" text NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"agent_id" text NOT NULL,
	"seq" integer NOT NULL,
	"role" text NOT NULL,
	"content" text NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "messages_agent_id_seq_pk" PRIMARY KEY("agent_id","seq")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" text PRIMARY KEY NOT NULL,
	"team_id" text NOT NULL,
	"plan_only" boolean NOT NULL,
	"head" text NOT NULL,
	"request" text NOT NULL,
	"assessment" text,
	"plan" text NOT NULL,
	"opening" text,
	"options" text,
	"setup" text,
	"any_host" boolean DEFAULT false NOT NULL,
	"guided_folders" text,
	"calm_until" timestamp with time zone,
	"granted_at" timestamp with time zone,
	"grant_returns" integer DEFAULT 0 NOT NULL,
	"needs_grant" bigint,
	"green_before" boolean DEFAULT false NOT NULL,
	"referee" text,
	"judge" text,
	"status" text NOT NULL,
	"wrapping_up" boolean DEFAULT false NOT NULL,
	"traffic_count" integer DEFAULT 0 NOT NULL,
	"planning_cost" bigint DEFAULT 0 NOT NULL,
	"branch" text,
	"base_ref" text,
	"base" text,
	"start" text,
	"outcome" text,
	"report" text,
	"commit" text,
	"check" text,
	"veto" text,
	"attempt" text,
	"merged_as" text,
	"delivery" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"approved_at" timestamp with time zone,
	"ended_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "seats" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"agent_id" text NOT NULL,
	"spent" bigint NOT NULL,
	"calls" integer NOT NULL,
	"report_seq" integer
);
--> statement-breakpoint
CREATE TABLE "teams" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"project" text,
	"repository" text,
	"hires" text NOT NULL,
	"allowed_hosts" text NOT NULL,
	"demo" boolean NOT NULL,
	"machine" text,
	"travels" boolean DEFAULT false NOT NULL,
	"version" integer NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "traffic" (
	"run_id" text NOT NULL,
	"seq" integer NOT NULL,
	"from" text NOT NULL,
	"to" text NOT NULL,
	"kind" text NOT NULL,
	"text" text NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "traffic_run_id_seq_pk" PRIMARY KEY("run_id","seq")
);
--> statement-breakpoint
ALTER TABLE "sign_in_links" ADD CONSTRAINT "sign_in_links_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sign_in_links" ADD CONSTRAINT "sign_in_links_issuer_people_id_fk" FOREIGN KEY ("issuer") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_issuer_people_id_fk" FOREIGN KEY ("issuer") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agents" ADD CONSTRAINT "agents_team_id_teams_id_fk" FOREIGN KEY ("team_id") REFERENCES "public"."teams"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agents" ADD CONSTRAINT "agents_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "assignments" ADD CONSTRAINT "assignments_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cards" ADD CONSTRAINT "cards_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chores" ADD CONSTRAINT "chores_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_team_id_teams_id_fk" FOREIGN KEY ("team_id") REFERENCES "public"."teams"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traffic" ADD CONSTRAINT "traffic_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_log_run_id_index" ON "audit_log" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "charges_at_index" ON "charges" USING btree ("at");--> statement-breakpoint
CREATE INDEX "charges_run_id_index" ON "charges" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "leases_run_id_index" ON "leases" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "reservations_run_id_index" ON "reservations" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "parcels_team_id_seq_index" ON "parcels" USING btree ("team_id","seq");--> statement-breakpoint
CREATE INDEX "facts_words_index" ON "facts" USING gin ("words") WITH (fastupdate=off);--> statement-breakpoint
CREATE INDEX "facts_repository_position_index" ON "facts" USING btree ("repository","position") WHERE standing = 'current';--> statement-breakpoint
CREATE INDEX "facts_digest_index" ON "facts" USING btree ("digest");--> statement-breakpoint
CREATE INDEX "facts_lineage_index" ON "facts" USING btree ("lineage");--> statement-breakpoint
CREATE INDEX "findings_repository_awaits_index" ON "findings" USING btree ("repository","awaits");--> statement-breakpoint
CREATE INDEX "draws_allowance_id_index" ON "draws" USING btree ("allowance_id");--> statement-breakpoint
CREATE UNIQUE INDEX "agents_team_id_handle_index" ON "agents" USING btree ("team_id","handle");--> statement-breakpoint
CREATE INDEX "agents_due_at_index" ON "agents" USING btree ("due_at") WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX "assignments_run_id_index" ON "assignments" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "cards_run_id_index" ON "cards" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "cards_status_index" ON "cards" USING btree ("status") WHERE status = 'open';--> statement-breakpoint
CREATE INDEX "chores_run_id_index" ON "chores" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "mail_team_id_index" ON "mail" USING btree ("team_id");--> statement-breakpoint
CREATE INDEX "runs_created_at_index" ON "runs" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "runs_ended_at_index" ON "runs" USING btree ("ended_at");--> statement-breakpoint
CREATE INDEX "runs_team_id_created_at_index" ON "runs" USING btree ("team_id","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "one_live_run_a_team" ON "runs" USING btree ("team_id") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "seats_run_id_index" ON "seats" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "seats_agent_id_index" ON "seats" USING btree ("agent_id");--> statement-breakpoint
CREATE INDEX "traffic_words" ON "traffic" USING gin (to_tsvector('simple', regexp_replace(left("text", 50000), '[-+./:<>@&~]', ' ', 'g'))) WITH (gin_pending_list_limit=256);