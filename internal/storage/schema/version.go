package schema

import "embed"

// Migrations holds the scripts that make a corpus, one for each version.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Version is the version of the corpus format, and of the exports' columns.
var Version = countMigrations()

func countMigrations() int {
	scripts, _ := Migrations.ReadDir("migrations") // It is embedded.
	return len(scripts)
}
