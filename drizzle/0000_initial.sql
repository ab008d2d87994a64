CREATE TABLE "payoff_revision" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"value" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "payoff_rows" (
	"key" text PRIMARY KEY NOT NULL,
	"position" integer GENERATED ALWAYS AS IDENTITY (sequence name "payoff_rows_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"revision" integer NOT NULL,
	"json" text NOT NULL
);
--> statement-breakpoint
CREATE INDEX "payoff_rows_revision_index" ON "payoff_rows" USING btree ("revision");