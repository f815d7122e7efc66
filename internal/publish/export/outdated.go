package export

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const largestManifest = 64 << 20

// removeOutdated removes what would be false once the new files are in place:
// each manifest that describes a file about to be replaced, and the parts of an
// earlier split under the same name that this one lacks. Such a part would share
// puzzles with the new ones.
func (x *exporter) removeOutdated() error {
	if x.path == Stdout {
		return nil
	}
	var names, manifests []string
	for _, out := range x.outputs {
		names = append(names, filepath.Base(out.Path))
		manifests = append(manifests, possibleManifests(out.Path)...)
	}
	for _, path := range manifests {
		files := listedIn(path)
		isOwn := (x.Split.isSet() || isFolder(x.path)) && filepath.Clean(path) == filepath.Clean(manifestPath(x.path))
		isReplaced := func(f manifestFile) bool { return slices.Contains(names, f.Name) }
		if files == nil || !isOwn && !slices.ContainsFunc(files, isReplaced) {
			continue
		}
		for _, file := range files {
			if isOwn && file.Split != "" && !isReplaced(file) {
				x.removePart(filepath.Join(filepath.Dir(path), filepath.Base(file.Name)), file.SHA256)
			}
		}
		if err := os.Remove(path); err != nil {
			return fmt.Errorf("cannot remove the old manifest: %w", err)
		}
		if !x.Manifest || filepath.Clean(path) != filepath.Clean(manifestPath(x.path)) {
			x.notef("removed %s, which described the old data", path)
		}
	}
	return nil
}

// possibleManifests returns the manifests that may describe a file: its own,
// that of its split, and that of its folder.
func possibleManifests(path string) []string {
	manifests := []string{manifestPath(path), filepath.Join(filepath.Dir(path), folderManifestName)}
	for p := range partCount {
		name := cutName(path)
		if stem, isPart := strings.CutSuffix(name.stem, "."+p.String()); isPart {
			name.stem = stem
			manifests = append(manifests, manifestPath(name.with("")))
		}
	}
	return manifests
}

// listedIn returns the files of a manifest, or none if there is no manifest at path.
func listedIn(path string) []manifestFile {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestManifest {
		return nil
	}
	var m struct {
		FormatVersion int            `json:"format_version"`
		Files         []manifestFile `json:"files"`
	}
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &m) != nil || m.FormatVersion == 0 {
		return nil
	}
	return m.Files
}

// removePart removes a file only if it is still as it was exported, and is no input.
func (x *exporter) removePart(path, checksum string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	guard := x.guard
	guard.Force = false
	if guard.Check(path, x.format.kind) == nil {
		if _, now, err := measure(path); err == nil && now == checksum && os.Remove(path) == nil {
			x.notef("removed %s, a part of the split that this one replaces", path)
			return
		}
	}
	x.notef("warning: %s is left from an earlier split, and may share puzzles with this one", path)
}
