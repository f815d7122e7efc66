package main

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
)

type codeBlock struct{ language, code string }

// guideBlocks returns the blocks of code in a page of the docs.
func guideBlocks(t *testing.T, page string) (blocks []codeBlock) {
	t.Helper()
	text := strings.Join(testenv.Lines(t, filepath.Join(testenv.Root(t), "docs", page)), "\n")
	for _, match := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, codeBlock{language: match[1], code: match[2]})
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

// usedIn returns the puzzles of a folder's used.txt, sorted.
func usedIn(t *testing.T, folder string) (puzzles []string) {
	t.Helper()
	for _, line := range testenv.Lines(t, filepath.Join(folder, "used.txt"))[1:] {
		puzzles = append(puzzles, strings.Fields(line)[0])
	}
	slices.Sort(puzzles)
	return puzzles
}

func TestThePublishingGuideRuns(t *testing.T) {
	t.Parallel()
	shell, folder := testenv.Program(t, "sh"), t.TempDir()
	examples := os.DirFS(filepath.Join(testenv.Root(t), "examples"))
	if err := os.CopyFS(filepath.Join(folder, "examples"), examples); err != nil {
		t.Fatal(err)
	}
	const printPlan = `printf %s "$0" > own.toml
		sudoku generate --corpus own.db --plan own.toml --seed 1
		sudoku export --corpus own.db --plan own.toml --out own.pdf`
	var output string
	for _, block := range guideBlocks(t, "publishing.md") {
		if block.language == "toml" {
			output += runInFolder(t, folder, shell, "-ec", printPlan, block.code)
		} else {
			output += runInFolder(t, folder, shell, "-ec", block.code)
		}
	}
	for _, want := range []string{"120 puzzles to volume-1-a5.pdf", "364 puzzles as 728 images", "4 puzzles to own.pdf"} {
		if !strings.Contains(output, want) {
			t.Errorf("the guide never printed %q:\n%s", want, output)
		}
	}
	if used := usedIn(t, folder); len(used) != 120 {
		t.Errorf("the list has %d puzzles", len(used))
	}
	checkWeeksRise(t, filepath.Join(folder, "daily", "index.csv"))
}

func checkWeeksRise(t *testing.T, index string) {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(strings.Join(testenv.Lines(t, index), "\n"))).ReadAll()
	if err != nil || len(table) != 1+364 {
		t.Fatalf("the index has %d lines (%v)", len(table), err)
	}
	var before [3]float64
	for day, row := range table[1:] {
		field := func(name string) string { return row[slices.Index(table[0], name)] }
		technique, _ := catalog.Parse(field("simple_technique"))
		er, _ := strconv.ParseFloat(field("er"), 64)
		effort, _ := strconv.ParseFloat(field("effort"), 64)
		if day%7 > 0 && (float64(technique) < before[0] || er < before[1] || effort <= before[2]) {
			t.Errorf("%s, with %v, %v and %v s, is easier than the day before", field("date"), technique, er, effort)
		}
		before = [3]float64{float64(technique), er, effort}
	}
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
from_card = {}
exec(open("set/_README.md").read().split("python\n")[1].split("\x60")[0], from_card)
assert from_card["splits"].num_rows == sizes and len(from_card["rows"]) == len(rows)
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
		if block.language == "sh" {
			output += runInFolder(t, folder, shell, "-ec", block.code)
			continue
		}
		code := regexp.MustCompile(`(?m)^table = .*$`).ReplaceAllString(block.code, "${0}"+checkTable)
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
		guide += block.code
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

func TestTheExampleBooksOfOtherKindsPrint(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"killer.toml": "wrote 90 puzzles", "mixed.toml": "wrote 78 puzzles"} {
		plan, folder := filepath.Join(testenv.Root(t), "examples", name), t.TempDir()
		runInFolder(t, folder, "sudoku", "generate", "--plan", plan, "--seed", "1")
		output := runInFolder(t, folder, "sudoku", "export", "--plan", plan, "--order", "rating", "--out", "book.pdf")
		if !strings.Contains(output, want) || strings.Contains(output, "warning") {
			t.Errorf("%s gave %s", name, output)
		}
	}
}
