package sqlitefile

import (
	"context"
	"fmt"
	"strings"
)

// addStandIns makes a file of an older version read as the newest, without
// writing to it. For each table that the later migrations add or widen, the
// connection gets a temporary view of the same name, which hides the table. A
// new table reads as empty, and a new column as its default.
//
// So a migration may add tables, columns, indexes, views and triggers, but what
// it computes from the rows is not there for a reader of an older file.
func (f Format) addStandIns(ctx context.Context, conn connection, version int) error {
	model, err := dial(":memory:")
	if err != nil {
		return err
	}
	defer model.Close()
	run := func(script string) error { return execute(ctx, model, script) }
	if err := f.runScripts(0, version, run); err != nil {
		return err
	}
	old, err := listColumns(ctx, model)
	if err != nil {
		return err
	}
	if err := f.runScripts(version, f.Version(), run); err != nil {
		return err
	}
	newest, err := listColumns(ctx, model)
	if err != nil {
		return err
	}
	for table, columns := range newest {
		if len(columns) == len(old[table]) {
			continue
		}
		if err := execute(ctx, conn, standIn(table, columns, len(old[table]))); err != nil {
			return err
		}
	}
	return nil
}

type column struct {
	name         string
	defaultValue string // in SQL
}

// listColumns returns the columns of each table, in order.
func listColumns(ctx context.Context, model connection) (map[string][]column, error) {
	rows, err := fetch(ctx, model, `
		SELECT t.name, c.name, coalesce(c.dflt_value, 'NULL')
		FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
		WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%'`, nil)
	if err != nil {
		return nil, err
	}
	tables := map[string][]column{}
	for row := rows.values; len(row) > 0; row = row[len(rows.columns):] {
		table := fmt.Sprint(row[0])
		tables[table] = append(tables[table], column{name: fmt.Sprint(row[1]), defaultValue: fmt.Sprint(row[2])})
	}
	return tables, nil
}

// standIn returns the view of a table of which the file has the first columns.
func standIn(table string, columns []column, present int) string {
	var terms []string
	for i, c := range columns {
		if i < present {
			terms = append(terms, "["+c.name+"]")
		} else {
			terms = append(terms, c.defaultValue+" AS ["+c.name+"]")
		}
	}
	from := "FROM main.[" + table + "]"
	if present == 0 {
		from = "WHERE FALSE"
	}
	return fmt.Sprintf("CREATE TEMP VIEW [%s] AS SELECT %s %s", table, strings.Join(terms, ", "), from)
}
