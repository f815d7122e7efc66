package schema

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Columns lists the columns of a row, in the order of the exports. A new one
// goes last, and also takes a migration.
var Columns = []Column{
	{
		Name: "id", Stored: "id", Kind: ID, Part: Grids,
		Doc: "32 hex digits of a hash of its canonical form. Equivalent puzzles share it, in every corpus.",
		Get: func(p *Row) Value { return Value{Text: p.ID.String()} },
		Set: func(p *Row, v Value) error { return setID(&p.ID, v) },
	},
	{
		Name: "puzzle", Stored: "puzzle", Kind: Text, Part: Grids,
		Doc: "One line of text with all its rules, as generated or given. Classic: 81 cells, `.` for a blank.",
		Get: getPuzzle, Set: setPuzzle,
	},
	{
		Name: "solution", Stored: "solution", Kind: Text, Part: Grids,
		Doc: "A character for each cell, in reading order: `1` to `9`, then `A` to `G`.",
		Get: getSolution, Set: setSolution,
	},
	{
		Name: "clues", Stored: "clues", Kind: Int32, Part: Grids, Few: true,
		Doc: "The number of givens.",
		Get: func(p *Row) Value { return Value{Int: int64(p.Puzzle.Clues())} },
	},
	{
		Name: "symmetry", Stored: "symmetry", Kind: Text, Part: Origin, Few: true,
		Doc: "The one that it was generated under. For an import, the strongest that its clues have.",
		Get: func(p *Row) Value { return Value{Text: p.Symmetry.String()} },
		Set: func(p *Row, v Value) error { return setName(&p.Symmetry, v, grid.ParseSymmetry) },
	},
	scoreColumn("er", "The rating: that of the hardest step.", func(p *Row) *rating.Score { return &p.Rating.ER }),
	scoreColumn("ep", "The hardest step up to the first placement.", func(p *Row) *rating.Score { return &p.Rating.EP }),
	scoreColumn("ed", "The first step.", func(p *Row) *rating.Score { return &p.Rating.ED }),
	ratedColumn(Column{
		Name: "er_exact", Kind: Bool,
		Doc: "False if the budget ran out. `er`, the band, the effort and the counts are then lower bounds.",
		Get: func(p *Row) Value { return boolValue(p.Rating.Exact) },
		Set: func(p *Row, v Value) error { return setBool(&p.Rating.Exact, v) },
	}),
	{
		Name: "band", Stored: "band", Kind: Text, Part: Rated, Few: true,
		Doc: "`easy`, `medium`, `hard`, `expert` or `extreme`: from `er`, or for a variant from its simple path.",
		Get: func(p *Row) Value { return Value{Text: p.Band().String()} },
	},
	ratedColumn(Column{
		Name: "technique", Kind: Text, Few: true,
		Doc: "The hardest technique of the rating; `unknown` if the budget ran out before it was found.",
		Get: func(p *Row) Value { return Value{Text: p.Rating.Technique.String()} },
		Set: func(p *Row, v Value) error { return setName(&p.Rating.Technique, v, rating.ParseTechnique) },
	}),
	ratedColumn(Column{
		Name: "effort", Kind: Int32,
		Doc: "An estimate of a player's time, in seconds.",
		Get: func(p *Row) Value { return Value{Int: int64(p.Rating.Effort)} },
		Set: func(p *Row, v Value) error { return setInt(&p.Rating.Effort, v, math.MaxInt32) },
	}),
	ratedColumn(Column{
		Name: "rater_version", Kind: Int32, Few: true,
		Doc: "The version of the rater that gave the rating.",
		Get: func(p *Row) Value { return Value{Int: int64(p.RaterVersion)} },
		Set: func(p *Row, v Value) error { return setInt(&p.RaterVersion, v, math.MaxInt32) },
	}),
	{
		Name: "run", Stored: "run", Kind: Int64, Part: Origin, Few: true,
		Doc: "The number of the run that added it.",
		Get: func(p *Row) Value { return Value{Int: p.Run} },
		Set: func(p *Row, v Value) error { return setInt(&p.Run, v, math.MaxInt64) },
	},
	{
		Name: "source", Kind: Text, Part: Origin, Few: true,
		Doc: "Where an imported puzzle came from.",
		Get: func(p *Row) Value { return Value{Text: p.Source} },
	},
	ratedColumn(Column{
		Name: "techniques", Kind: StepCounts,
		Doc: "The number of steps of each technique on the rated path.",
		Get: func(p *Row) Value { return countsValue[rating.Technique](p.Rating.Counts[:]) },
		Set: func(p *Row, v Value) error { return setCounts(p.Rating.Counts[:], v.Text, rating.ParseTechnique) },
	}),
	tagColumn(Column{
		Name: "simple_technique", Kind: Text, Few: true,
		Doc: "The hardest technique on the simple path, such as `skyscraper`.",
		Get: func(p *Row) Value { return Value{Text: p.Tags.Hardest.String()} },
		Set: func(p *Row, v Value) error { return setName(&p.Tags.Hardest, v, catalog.Parse) },
	}),
	tagColumn(Column{
		Name: "simple_techniques", Kind: StepCounts,
		Doc: "The number of steps of each technique on the simple path.",
		Get: func(p *Row) Value { return countsValue[catalog.Technique](p.Tags.Counts[:]) },
		Set: func(p *Row, v Value) error { return setCounts(p.Tags.Counts[:], v.Text, catalog.Parse) },
	}),
	tagColumn(Column{
		Name: "catalog_version", Kind: Int32, Few: true,
		Doc: "The version of the catalogue of techniques that gave the simple path.",
		Get: func(p *Row) Value { return Value{Int: int64(p.CatalogVersion)} },
		Set: func(p *Row, v Value) error { return setInt(&p.CatalogVersion, v, math.MaxInt32) },
	}),
	{
		Name: "family", Stored: "family", Kind: ID, Part: Origin, Nullable: true,
		Doc:    "The id of the first ancestor of a puzzle from `generate --from`. For any other, its own id.",
		Get:    func(p *Row) Value { return optionalID(p.Family) },
		Set:    func(p *Row, v Value) error { return setID(&p.Family, v) },
		IfNull: func(p *Row) Value { return Value{Text: p.FamilyID().String()} },
	},
	{
		Name: "kind", Stored: "kind", Kind: Text, Part: Grids, Few: true, Nullable: true,
		Doc:    "The size and rules, such as `classic`, `killer` or `6x6+jigsaw`.",
		Get:    getKind,
		IfNull: func(p *Row) Value { return Value{Text: p.Puzzle.Kind().String()} },
	},
	{
		// The exports give each of its fields a column: see ExtraColumns.
		Stored: "extra", Kind: Text, Part: Origin, Nullable: true,
		Get: func(p *Row) Value { return Value{Text: p.Extra, Null: p.Extra == ""} },
		Set: setExtra,
	},
}

func scoreColumn(name, doc string, field func(*Row) *rating.Score) Column {
	return ratedColumn(Column{
		Name: name, Stored: name + "_tenths", Kind: Score, Few: true, Doc: doc,
		Get: func(p *Row) Value { return Value{Int: int64(*field(p))} },
		Set: func(p *Row, v Value) error { return setInt(field(p), v, int64(rating.MaxScore)) },
	})
}

// ratedColumn makes a column of the rating, which is null for a variant.
func ratedColumn(c Column) Column {
	get := c.Get
	c.Stored, c.Part, c.ClassicOnly = cmp.Or(c.Stored, c.Name), Rated, true
	c.Get = func(p *Row) Value {
		if !p.Puzzle.IsClassic() {
			return Value{Null: true}
		}
		return get(p)
	}
	return c
}

// tagColumn makes a column of the simple path, which is null in an untagged row.
func tagColumn(c Column) Column {
	get := c.Get
	c.Stored, c.Part, c.Nullable = c.Name, Tagged, true
	c.Get = func(p *Row) Value {
		if !p.Tagged() {
			return Value{Null: true}
		}
		return get(p)
	}
	return c
}

func boolValue(b bool) Value {
	if b {
		return Value{Int: 1}
	}
	return Value{}
}

func optionalID(id grid.ID) Value {
	if id == (grid.ID{}) {
		return Value{Null: true}
	}
	return Value{Text: id.String()}
}

func setInt[T ~int | ~int64 | ~uint8](field *T, v Value, most int64) error {
	if v.Int < 0 || v.Int > most {
		return fmt.Errorf("%d is out of range", v.Int)
	}
	*field = T(v.Int)
	return nil
}

func setBool(field *bool, v Value) error {
	var n int
	err := setInt(&n, v, 1)
	*field = n == 1
	return err
}

// setName takes only a value's own spelling of its name, which filters rely on.
func setName[T fmt.Stringer](field *T, v Value, parse func(string) (T, error)) error {
	value, err := parse(v.Text)
	if err != nil || value.String() != v.Text {
		return fmt.Errorf("unknown name %.30q", v.Text)
	}
	*field = value
	return nil
}

// ParseID reads an id as the exports write it.
func ParseID(text string) (id grid.ID, err error) {
	if len(text) != hex.EncodedLen(len(id)) {
		return id, fmt.Errorf("it has %d bytes, not %d", hex.DecodedLen(len(text)), len(id))
	}
	_, err = hex.Decode(id[:], []byte(text))
	return id, err
}

func setID(field *grid.ID, v Value) (err error) {
	*field, err = ParseID(v.Text)
	return err
}
