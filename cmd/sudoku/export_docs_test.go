package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

// guideBlocks returns the language and the text of each block of code in a page of the docs.
func guideBlocks(t *testing.T, page string) (blocks [][2]string) {
	t.Helper()
	text := strings.Join(testenv.Lines(t, filepath.Join(testenv.Root(t), "docs", page)), "\n")
	for _, match := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, [2]string{match[1], match[2]})
	}
	return blocks
}

func runInFolder(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	command.Env = append(os.Environ(),
		"HF_HUB_OFFLINE=1", "HF_DATASETS_OFFLINE=1", "HF_HOME="+filepath.Join(folder, "cache"))
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// These follow the guide's Python: the first each line that reads a table, and
// the second the block that loads the folder.
const (
	checkTable = `
import csv
column = [row[0] for row in table.select("solution").fetchall()] if hasattr(table, "fetchall") else table["solution"]
column = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
assert column == [row["solution"] for row in csv.DictReader(open("set.csv"))] and len(column) == 200, column[0]
`
	checkFolder = `
import json, shutil
sizes = {file["split"]: file["puzzles"] for file in json.load(open("set/_manifest.json"))["files"]}
assert sizes == splits.num_rows == rows["split"].value_counts().to_dict() and len(sizes) == 3, sizes
assert rows.groupby("family")["split"].nunique().max() == 1
assert len(splits["train"][0]["solution"]) == 81 and splits["train"][0]["steps"][0]["technique"]
shutil.copytree("set", "upload")
shutil.move("upload/_README.md", "upload/README.md")
assert datasets.load_dataset("upload").num_rows == sizes
`
)

func TestTheDataSetGuideRuns(t *testing.T) {
	python := os.Getenv("NINEFOLD_PYTHON")
	if python == "" {
		testenv.Missing(t, "needs NINEFOLD_PYTHON, a Python with pandas, pyarrow, polars, duckdb and datasets")
	}
	t.Parallel()
	shell, folder, output := testenv.Program(t, "sh"), t.TempDir(), ""
	for _, block := range guideBlocks(t, "datasets.md") {
		language, code := block[0], block[1]
		if language == "sh" {
			output += runInFolder(t, folder, shell, "-ec", code)
			continue
		}
		code = regexp.MustCompile(`(?m)^table = .*$`).ReplaceAllString(code, "${0}"+checkTable)
		if strings.Contains(code, "splits = ") {
			code += checkFolder
		}
		output += runInFolder(t, folder, python, "-c", code)
	}
	for _, want := range []string{"left out 20 puzzles", "hidden-single", "cells_right"} {
		if !strings.Contains(output, want) {
			t.Errorf("the guide never printed %q:\n%s", want, output)
		}
	}
}

func TestTheHelpReadsCSVAsTheGuideDoes(t *testing.T) {
	var guide string
	for _, block := range guideBlocks(t, "datasets.md") {
		guide += block[1]
	}
	lines := regexp.MustCompile(`\S+read_csv.*`).FindAllString(exportDescription, -1)
	for _, line := range lines {
		if !strings.Contains(guide, "table = "+line+"\n") {
			t.Errorf("the guide, whose lines are run, lacks %s", line)
		}
	}
	if len(lines) != 4 {
		t.Errorf("the help has %d lines for CSV, want one for each of 4 libraries", len(lines))
	}
}
