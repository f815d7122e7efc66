package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/version"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A manifest describes an export. It holds no time of its own, so the same
// corpus and options give the same bytes.
type manifest struct {
	FormatVersion  int                 `json:"format_version"`
	ProgramVersion string              `json:"program_version,omitempty"`
	RaterVersions  []int               `json:"rater_versions"`
	Puzzles        int                 `json:"puzzles"`
	Bands          map[rating.Band]int `json:"bands"`
	Steps          bool                `json:"steps"`
	Filter         manifestFilter      `json:"filter"`
	Split          *manifestSplit      `json:"split,omitempty"`
	Files          []manifestFile      `json:"files"`
	Runs           []manifestRun       `json:"runs"`

	Path           string              `json:"path,omitempty"`
	StepFields     []string            `json:"step_fields,omitempty"`
	CatalogVersion int                 `json:"catalog_version,omitempty"` // if the steps depend on it
	Augment        int                 `json:"augment,omitempty"`
	Order          Order               `json:"order,omitempty"`
	Seed           string              `json:"seed,omitempty"`
	Excluded       int                 `json:"excluded,omitempty"`
	ExcludedKin    int                 `json:"excluded_kin,omitempty"`
	Edition        string              `json:"edition,omitempty"`
	Kinds          map[puzzle.Kind]int `json:"kinds"`
}

type manifestFilter struct {
	Bands            []rating.Band       `json:"bands,omitempty"`
	MinER            float64             `json:"min_er,omitempty"`
	MaxER            float64             `json:"max_er,omitempty"`
	Techniques       []rating.Technique  `json:"techniques,omitempty"`
	MinClues         int                 `json:"min_clues,omitempty"`
	MaxClues         int                 `json:"max_clues,omitempty"`
	Symmetries       []string            `json:"symmetries,omitempty"`
	Runs             []int64             `json:"runs,omitempty"`
	Count            int                 `json:"count,omitempty"`
	MinEffort        int                 `json:"min_effort,omitempty"`
	MaxEffort        int                 `json:"max_effort,omitempty"`
	SimpleTechniques []catalog.Technique `json:"simple_techniques,omitempty"`
	PerFamily        int                 `json:"per_family,omitempty"`
	Conditions       map[string]string   `json:"conditions,omitempty"` // all else that chooses
}

// A manifestSplit gives percentages. Exact says that the parts are samples of their sides.
type manifestSplit struct {
	Train      float64 `json:"train"`
	Validation float64 `json:"validation"`
	Test       float64 `json:"test"`
	Rule       string  `json:"rule"`
	Exact      bool    `json:"exact,omitempty"`
}

type manifestFile struct {
	Name    string              `json:"name"`
	Split   string              `json:"split,omitempty"`
	Puzzles int                 `json:"puzzles"`
	Bands   map[rating.Band]int `json:"bands"`
	Bytes   int64               `json:"bytes"`
	SHA256  string              `json:"sha256"`
}

type manifestRun struct {
	ID               int64         `json:"id"`
	Kind             store.RunKind `json:"kind"`
	Puzzles          int           `json:"puzzles"`
	Seed             string        `json:"seed,omitempty"` // as text, since JSON readers round large numbers
	Plan             string        `json:"plan,omitempty"`
	Source           string        `json:"source,omitempty"`
	GeneratorVersion int           `json:"generator_version,omitempty"`
	RaterVersion     int           `json:"rater_version"`
	Started          time.Time     `json:"started"`
}

// An origin is what the manifest counts rows by.
type origin struct {
	kind  puzzle.Kind
	run   int64
	rater int // its version, which only counts for a classic puzzle
}

// Parquet readers take every file of a folder for data, unless its name starts
// with an underscore or a dot.
const (
	folderManifestName = "_manifest.json"
	cardName           = "_README.md"
)

// manifestPath returns where the manifest of an export to path goes.
func manifestPath(path string) string {
	if isFolder(path) {
		return path + folderManifestName
	}
	return path + ".manifest.json"
}

// stageManifest writes the manifest of finished files, and a folder's card.
func (x *exporter) stageManifest(ctx context.Context) error {
	m, err := x.describe(ctx)
	if err != nil {
		return err
	}
	for _, card := range x.cards {
		if err := x.stageLast(card, func(w io.Writer) error { return writeCard(w, x.path, m, x.columns) }); err != nil {
			return err
		}
	}
	return x.stageLast(manifestPath(x.path), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(m)
	})
}

// stageLast writes a file that is renamed after all before it.
func (x *exporter) stageLast(path string, write func(io.Writer) error) error {
	file, err := x.stage(path)
	if err != nil {
		return err
	}
	x.addMove(file.TempPath(), file.Commit)
	return write(file)
}

func (x *exporter) describe(ctx context.Context) (m *manifest, err error) {
	m = &manifest{
		FormatVersion: schema.Version, ProgramVersion: version.String(),
		RaterVersions: []int{}, Bands: map[rating.Band]int{}, Kinds: map[puzzle.Kind]int{}, Steps: x.Steps,
		Filter: x.describeFilter(), Split: x.describeSplit(),
		Augment: x.Augment, Order: x.Order, Excluded: len(x.excluded.listed) + len(x.published.listed),
		ExcludedKin: len(x.excluded.kin) + len(x.published.kin),
	}
	m.Edition = x.edition.owner().Name
	runs := map[int64]int{}
	for o, rows := range x.tally {
		m.Kinds[o.kind] += rows
		runs[o.run] += rows
		if o.kind.IsClassic() && !slices.Contains(m.RaterVersions, o.rater) {
			m.RaterVersions = append(m.RaterVersions, o.rater)
		}
	}
	slices.Sort(m.RaterVersions)
	if x.Augment > 0 || x.Order == AtRandom || x.Sizes.ways != 0 {
		m.Seed = strconv.FormatUint(x.Seed, 10)
	}
	if x.Steps {
		m.Path = x.Trace.Path.String()
		for _, field := range x.Trace.fields() {
			m.StepFields = append(m.StepFields, field.name)
		}
		if x.Trace.Path != paths.Rated || x.Trace.Sentences {
			m.CatalogVersion = catalog.Version
		}
	}
	for _, out := range x.outputs {
		file := manifestFile{Name: filepath.Base(out.Path), Puzzles: out.Puzzles, Bands: out.bands}
		if x.Split.isSet() || isFolder(x.path) {
			file.Split = out.part.String()
		}
		file.Bytes, file.SHA256, err = measure(out.staged.TempPath())
		if err != nil {
			return nil, err
		}
		m.Files, m.Puzzles = append(m.Files, file), m.Puzzles+file.Puzzles
		for band, puzzles := range file.Bands {
			m.Bands[band] += puzzles
		}
	}
	m.Runs, err = x.describeRuns(ctx, runs)
	return m, err
}

func measure(path string) (size int64, checksum string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, "", err
	}
	defer file.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	return size, hex.EncodeToString(hash.Sum(nil)), err
}

func (x *exporter) describeFilter() manifestFilter {
	f := &x.Filter
	described := manifestFilter{
		Bands: f.Bands, MinER: f.MinER.Float(), MaxER: f.MaxER.Float(), Techniques: f.Techniques,
		MinClues: f.MinClues, MaxClues: f.MaxClues, Runs: f.Runs, Count: f.Limit,
		MinEffort: f.MinEffort, MaxEffort: f.MaxEffort, SimpleTechniques: f.SimpleTechniques,
		PerFamily:  f.PerFamily,
		Conditions: map[string]string{"plan": x.Plan, "exclude": strings.Join(x.Exclude, ", "), "used": x.Used},
	}
	for key, text := range f.Words() {
		if slices.Contains([]string{"kind", "hardest", "needs", "pattern", "minimal"}, key) {
			described.Conditions[key] = text
		}
	}
	if f.Needs != catalog.Unknown {
		described.Conditions["besides"] = f.Besides.String()
	}
	maps.DeleteFunc(described.Conditions, func(_, text string) bool { return text == "" })
	for _, symmetry := range f.Symmetries {
		described.Symmetries = append(described.Symmetries, symmetry.String())
	}
	return described
}

func (x *exporter) describeSplit() *manifestSplit {
	if !x.Split.isSet() {
		return nil
	}
	percent := func(p part) float64 { return float64(x.Split.shares[p]) / 100 }
	return &manifestSplit{
		Train: percent(train), Validation: percent(validation), Test: percent(test),
		Rule: splitRule, Exact: x.Sizes.ways != 0,
	}
}

// describeRuns reads the runs after the rows, and so finds all of theirs, though
// a writer is at work.
func (x *exporter) describeRuns(ctx context.Context, rows map[int64]int) ([]manifestRun, error) {
	all, err := x.from.Runs(ctx)
	if err != nil {
		return nil, err
	}
	runs := []manifestRun{}
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		i := slices.IndexFunc(all, func(run store.Run) bool { return run.ID == id })
		if i < 0 {
			return nil, fmt.Errorf("%s: some puzzles are of run %d, which is missing", x.from.Path(), id)
		}
		run := &all[i]
		described := manifestRun{
			ID: id, Kind: run.Kind, Puzzles: rows[id], Plan: run.Plan, Source: run.Source,
			GeneratorVersion: run.GeneratorVersion, RaterVersion: run.RaterVersion, Started: run.Started.UTC(),
		}
		if run.Kind == store.Generated {
			described.Seed = strconv.FormatUint(run.Seed, 10)
		}
		runs = append(runs, described)
	}
	return runs, nil
}
