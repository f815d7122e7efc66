package chart

import (
	"fmt"
	"html/template"
	"math"

	"example.com/ninefold/internal/support/humanize"
)

// An Axis is even slots across a chart.
type Axis struct {
	Title string
	Names []string // of each slot, for its tooltip
	Ticks []string // under each slot; "" for nothing
}

// Add adds a slot.
func (a *Axis) Add(name, tick string) {
	a.Names = append(a.Names, name)
	a.Ticks = append(a.Ticks, tick)
}

// A Series has a value for each slot of an axis. NaN is no value.
type Series struct {
	Key
	Values []float64
}

// Keys returns the legend of some series.
func Keys(series []Series) []Key {
	keys := make([]Key, len(series))
	for i, s := range series {
		keys[i] = s.Key
	}
	return keys
}

const (
	plotHeight  = 200
	rightMargin = 20
)

func (a *Axis) slotWidth() float64 { return 1 / float64(len(a.Names)) }

func (a *Axis) middle(slot int) float64 { return (float64(slot) + 0.5) * a.slotWidth() }

func (c *canvas) finishPlot(a Axis, height float64) template.HTML {
	c.categories(a.Ticks, height, a.Title)
	return c.done(height+axisHeight, tickMargin, rightMargin)
}

// Columns stacks series of counts. A count that is not zero is always visible.
func Columns(a Axis, series []Series) template.HTML {
	totals, most := make([]float64, len(a.Names)), 0.0
	for _, s := range series {
		for slot, value := range s.Values {
			totals[slot] += value
			most = max(most, totals[slot])
		}
	}
	var c canvas
	counts := linearScale(most)
	c.rules(counts, plotHeight)
	width := min(0.8*a.slotWidth(), 0.12)
	for slot, name := range a.Names {
		sum := 0.0
		for _, s := range series {
			if value := s.Values[slot]; value > 0 {
				sum += value
				height := max(plotHeight*counts.fraction(value), 1)
				top := min(plotHeight*(1-counts.fraction(sum)), plotHeight-height)
				tip := fmt.Sprintf("%s, %s: %s", name, s.Name, humanize.Count(int64(value)))
				c.rect(a.middle(slot)-width/2, top, width, height, color(s.Color), 1, tip)
			}
		}
	}
	return c.finishPlot(a, plotHeight)
}

// Lines draws series on a logarithmic scale. A line passes over a slot with no
// value. A value of zero is a failure: it breaks the line, and is marked.
func Lines(a Axis, series []Series) template.HTML {
	least, most := math.Inf(1), 0.0
	for _, s := range series {
		for _, value := range s.Values {
			if drawable(value) {
				least, most = min(least, value), max(most, value)
			}
		}
	}
	if most == 0 {
		least, most = 1, 10
	}
	var c canvas
	values := logScale(least, most)
	c.rules(values, plotHeight)
	radius := max(1.5, min(3.5, 100*a.slotWidth()))
	for _, s := range series {
		lastX, lastY := -1.0, 0.0
		for slot, value := range s.Values {
			x := a.middle(slot)
			if value == 0 {
				c.text(x, plotHeight-8, around, "failed", "×")
				lastX = -1
			}
			if !drawable(value) {
				continue
			}
			y := plotHeight * (1 - values.fraction(value))
			if lastX >= 0 {
				c.line(lastX, lastY, x, y, color(s.Color))
			}
			c.dot(x, y, radius, color(s.Color), fmt.Sprintf("%s, %s: %s", a.Names[slot], s.Name, Short(value)))
			lastX, lastY = x, y
		}
	}
	return c.finishPlot(a, plotHeight)
}

// Heat draws counts as cells: a row for each series, the first at the bottom,
// in the colour of its slot, and stronger by the logarithm of the count.
func Heat(a Axis, slotColors []int, rows []Series, rowUnit string) template.HTML {
	const faintest, labelHeight = 0.2, 14
	most := 1.0
	for _, row := range rows {
		for _, value := range row.Values {
			most = max(most, value)
		}
	}
	var c canvas
	cell := max(5, min(20, math.Floor(300/float64(len(rows)))))
	height, labelStep := cell*float64(len(rows)), int(math.Ceil(labelHeight/cell))
	for i, row := range rows {
		y := height - cell*float64(i+1)
		if i%labelStep == 0 {
			c.line(0, y+cell/2, 1, y+cell/2, "rule")
			c.text(0, y+cell/2, before, "", row.Name)
		}
		for slot, value := range row.Values {
			if value > 0 {
				opacity := faintest + (1-faintest)*math.Log1p(value)/math.Log1p(most)
				tip := fmt.Sprintf("%s, %s %s: %s", a.Names[slot], row.Name, rowUnit, humanize.Count(int64(value)))
				width := 0.9 * a.slotWidth()
				c.rect(a.middle(slot)-width/2, y, width, cell-1, color(slotColors[slot]), opacity, tip)
			}
		}
	}
	return c.finishPlot(a, height)
}

// Stacked returns [Columns] as a figure, with its legend and its numbers. The unit names a slot.
func Stacked(caption, unit string, a Axis, series []Series) Figure {
	data := CountTable(unit, Keys(series))
	for slot, name := range a.Names {
		var counts []int
		for _, s := range series {
			counts = append(counts, int(s.Values[slot]))
		}
		data.AddCounts(name, counts)
	}
	return Figure{Caption: caption, Legend: Keys(series), Drawing: Columns(a, series), Data: data}
}
