package order

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Each of these writes one word's value as it is read, or "" if the order lacks it.

func (o *Order) kindText() string { return list(o.Kinds) + textIf(o.AnyKind, "any") }

func (o *Order) bandText() string { return list(o.Bands) + textIf(o.anyBand, "any") }

func (o *Order) ratingText() string {
	least, most := o.ratings()
	return textIf(o.hasRating(), span(least, most, most == rating.MaxScore))
}

func (o *Order) effortText() string {
	open := o.MaxEffort == 0 || o.MaxEffort == MostEffort
	return textIf(o.MinEffort > 0 || o.MaxEffort > 0, span(o.MinEffort, o.MaxEffort, open))
}

func (o *Order) techniqueText() string {
	return strings.Trim(list(o.Techniques)+","+list(o.SimpleTechniques), ",")
}

func (o *Order) hardestText() string {
	from := textIf(o.MinHardest != catalog.Unknown, o.MinHardest)
	if o.MinHardest == o.MaxHardest {
		return from
	}
	return from + ".." + textIf(o.MaxHardest != catalog.Unknown, o.MaxHardest)
}

func (o *Order) needsText() string { return textIf(o.Needs != catalog.Unknown, o.Needs) }

func (o *Order) besidesText() string { return textIf(o.Besides != paths.Basics, o.Besides) }

func (o *Order) cluesText() string {
	return textIf(o.HasClues(), span(o.MinClues, o.MaxClues, o.MaxClues == 0 && !o.NoClues))
}

func symmetryText(symmetries []grid.Symmetry) string {
	if slices.Equal(symmetries, RandomSymmetries) {
		return "random"
	}
	return list(symmetries)
}

func textIf(set bool, value any) string {
	if !set {
		return ""
	}
	return fmt.Sprint(value)
}

func span[T comparable](from, to T, open bool) string {
	switch {
	case open:
		return fmt.Sprint(from) + "+"
	case from == to:
		return fmt.Sprint(from)
	}
	return fmt.Sprintf("%v-%v", from, to)
}

func list[T fmt.Stringer](items []T) string { return strings.ReplaceAll(join(items), ", ", ",") }
