package chart

import (
	"html/template"
	"math"
)

// A Row is one line of [Bars] or [Ranges].
type Row struct {
	Label     string
	Value     float64
	Low, High float64 // an interval, or both 0
	Text      string  // the value in words
	Color     int
	Failed    bool // Text then says why there is no value
}

const rowHeight = 24

func rowMiddle(i int) float64 { return (float64(i) + 0.5) * rowHeight }

// rowLabels draws the labels, and returns the margin that they need.
func (c *canvas) rowLabels(rows []Row) (margin int) {
	for i, row := range rows {
		label := shorten(row.Label)
		c.text(0, rowMiddle(i), before, "name", label)
		margin = max(margin, textWidth(label)+labelGap)
	}
	return margin
}

// Bars draws a bar from zero for each row, with its interval as a whisker.
func Bars(rows []Row) template.HTML {
	const thickness = 16
	var c canvas
	most, right := math.SmallestNonzeroFloat64, 0
	for _, row := range rows {
		most, right = max(most, row.Value, row.High), max(right, textWidth(row.Text)+labelGap)
	}
	height := float64(len(rows) * rowHeight)
	c.line(0, 0, 0, height, "rule")
	for i, row := range rows {
		y := rowMiddle(i)
		if row.Failed {
			c.text(0, y, after, "failed", row.Text)
			continue
		}
		c.rect(0, y-thickness/2, max(row.Value/most, 0.002), thickness, color(row.Color), 1, row.Label+": "+row.Text)
		if (row.High-row.Low)/most > 0.005 {
			c.line(row.Low/most, y, row.High/most, y, "whisker")
		}
		c.text(max(row.Value, row.High)/most, y, after, "", row.Text)
	}
	return c.done(height, c.rowLabels(rows), right)
}

// Ranges draws a dot at each row's Value, joined to a ring at its High if it
// has one, on a logarithmic scale whose ticks format names.
func Ranges(rows []Row, format func(float64) string) template.HTML {
	least, most := math.Inf(1), 0.0
	for _, row := range rows {
		if drawable(row.Value) {
			least, most = min(least, row.Value), max(most, row.Value, row.High)
		}
	}
	if !drawable(most) {
		return ""
	}
	var c canvas
	s, height := logScale(least, most), float64(len(rows)*rowHeight)
	for i, tick := range s.ticks {
		c.line(s.fraction(tick), 0, s.fraction(tick), height, "rule")
		c.text(s.fraction(tick), height+12, around, [...]string{"", "minor"}[i%2], format(tick))
	}
	for i, row := range rows {
		if !drawable(row.Value) {
			continue
		}
		x, y, tip := s.fraction(row.Value), rowMiddle(i), row.Label+": "+row.Text
		if drawable(row.High) {
			c.line(x, y, s.fraction(row.High), y, color(row.Color))
			c.dot(s.fraction(row.High), y, 4, color(row.Color)+" hollow", tip)
		}
		c.dot(x, y, 5, color(row.Color), tip)
	}
	return c.done(height+22, c.rowLabels(rows), 24)
}
