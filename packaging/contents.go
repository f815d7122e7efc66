package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// copied lists the files that every archive has beside the docs and the examples,
// by their folder there.
var copied = map[string][]string{
	".":          {"README.md", "CHANGELOG.md", "LICENSE"},
	"examples":   {"nightly.toml"},
	"dashboards": {"dashboards/*.json", "dashboards/*.yml"},
}

// gatherCommon fills b.common, and learns the version. The manual pages and the
// completions come from the programs, built for this machine.
func (b *builder) gatherCommon() error {
	for _, tree := range []string{"docs", "examples"} {
		if err := os.CopyFS(filepath.Join(b.common, tree), os.DirFS(tree)); err != nil {
			return err
		}
	}
	for folder, patterns := range copied {
		if err := copyFiles(filepath.Join(b.common, folder), patterns...); err != nil {
			return err
		}
	}
	if err := copyFiles(filepath.Join(b.scratch, "debian"), "packaging/debian/*"); err != nil {
		return err
	}
	local := filepath.Join(b.scratch, "local")
	if err := compile(local, runtime.GOOS, runtime.GOARCH); err != nil {
		return err
	}
	banner, err := output(exec.Command(filepath.Join(local, "sudoku"), "--version"))
	if err != nil {
		return err
	}
	b.version = strings.TrimSpace(strings.TrimPrefix(string(banner), "sudoku version "))

	for _, program := range []string{"sudoku", "sudoku-bench"} {
		for name, flag := range map[string]string{
			"man/" + program + ".1.gz":              "--manual",
			"completions/bash/" + program:           "--completion=bash",
			"completions/zsh/_" + program:           "--completion=zsh",
			"completions/fish/" + program + ".fish": "--completion=fish",
		} {
			text, err := output(exec.Command(filepath.Join(local, program), flag))
			if err != nil {
				return err
			}
			if err := writeFile(filepath.Join(b.common, name), text); err != nil {
				return err
			}
		}
	}
	return writeNotices(filepath.Join(b.common, "THIRD-PARTY.txt"))
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// writeNotices gathers the licences of Go and of the modules in the programs.
func writeNotices(path string) error {
	const format = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	list, err := output(exec.Command("go", "list", "-deps", "-f", format, "./cmd/..."))
	if err != nil {
		return err
	}
	var notices bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(list)))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return err
			}
			fmt.Fprintf(&notices, "==== %s: %s\n\n%s\n", module, entry.Name(), text)
		}
	}
	return writeFile(path, notices.Bytes())
}

// copyFiles copies into folder the files that match the patterns. Each must match one.
func copyFiles(folder string, patterns ...string) error {
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			return fmt.Errorf("no file matches %s", pattern)
		}
		for _, name := range names {
			content, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			if err := writeFile(filepath.Join(folder, filepath.Base(name)), content); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeFile makes the folder too, and compresses a file whose name ends in .gz.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if filepath.Ext(path) == ".gz" {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(content)
		if err := errors.Join(err, w.Close()); err != nil {
			return err
		}
		content = packed.Bytes()
	}
	return os.WriteFile(path, content, 0o644)
}
