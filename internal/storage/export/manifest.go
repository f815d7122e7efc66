package export

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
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
}

type manifestFilter struct {
	Bands      []rating.Band      `json:"bands,omitempty"`
	MinER      float64            `json:"min_er,omitempty"`
	MaxER      float64            `json:"max_er,omitempty"`
	Techniques []rating.Technique `json:"techniques,omitempty"`
	MinClues   int                `json:"min_clues,omitempty"`
	MaxClues   int                `json:"max_clues,omitempty"`
	Symmetries []string           `json:"symmetries,omitempty"`
	Runs       []int64            `json:"runs,omitempty"`
	Count      int                `json:"count,omitempty"`
}

type manifestSplit struct {
	Train      float64 `json:"train"`
	Validation float64 `json:"validation"`
	Test       float64 `json:"test"`
	Rule       string  `json:"rule"`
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

func (x *exporter) writeManifest(w io.Writer) error {
	m := manifest{
		FormatVersion: store.FormatVersion, ProgramVersion: x.Version,
		RaterVersions: append([]int{}, slices.Sorted(maps.Keys(x.summary.Raters))...),
		Puzzles:       x.summary.Puzzles, Bands: x.summary.Bands, Steps: x.Steps,
		Filter: describeFilter(x.Filter), Runs: x.describeRuns(),
	}
	if s := x.Split; s != (Split{}) {
		m.Split = &manifestSplit{float64(s[0]) / 100, float64(s[1]) / 100, float64(s[2]) / 100, splitRule}
	}
	for part, out := range x.outputs {
		file, err := out.describe()
		if err != nil {
			return err
		}
		if m.Split != nil {
			file.Split = partNames[part]
		}
		m.Files = append(m.Files, file)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(m)
}

func describeFilter(f store.Filter) manifestFilter {
	described := manifestFilter{
		Bands: f.Bands, MinER: f.MinER.Float(), MaxER: f.MaxER.Float(), Techniques: f.Techniques,
		MinClues: f.MinClues, MaxClues: f.MaxClues, Runs: f.Runs, Count: f.Limit,
	}
	for _, symmetry := range f.Symmetries {
		described.Symmetries = append(described.Symmetries, symmetry.String())
	}
	return described
}

func (x *exporter) describeRuns() []manifestRun {
	runs := []manifestRun{}
	for _, id := range slices.Sorted(maps.Keys(x.summary.Runs)) {
		run := x.runs[id]
		described := manifestRun{
			ID: id, Kind: run.Kind, Puzzles: x.summary.OfRun(id), Plan: run.Plan, Source: run.Source,
			GeneratorVersion: run.GeneratorVersion, RaterVersion: run.RaterVersion, Started: run.Started.UTC(),
		}
		if run.Kind == store.Generated {
			described.Seed = strconv.FormatUint(run.Seed, 10)
		}
		runs = append(runs, described)
	}
	return runs
}
