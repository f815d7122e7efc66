package chart

import (
	"math"
	"strconv"
)

// A scale maps values to fractions of an axis, which ends at round numbers.
type scale struct {
	ticks []float64
	log   bool
}

// linearScale runs from zero to at least most, in steps of 1, 2 or 5 times a
// power of ten. No step is under 1, since the values are counts.
func linearScale(most float64) scale {
	const mostSteps = 5
	most = max(most, 1)
	power := math.Pow(10, max(0, math.Floor(math.Log10(most/mostSteps))))
	step := power
	for _, factor := range []float64{2, 5, 10} {
		if most > step*mostSteps {
			step = factor * power
		}
	}
	var s scale
	for i := 0.0; (i-1)*step < most; i++ {
		s.ticks = append(s.ticks, i*step)
	}
	return s
}

// logScale covers two positive values with whole powers of ten.
func logScale(least, most float64) scale {
	low := math.Floor(math.Log10(least))
	high := max(math.Ceil(math.Log10(most)), low+1)
	s := scale{log: true}
	for exponent := low; exponent <= high; exponent++ {
		s.ticks = append(s.ticks, math.Pow(10, exponent))
	}
	return s
}

func (s scale) fraction(value float64) float64 {
	first, last := s.ticks[0], s.ticks[len(s.ticks)-1]
	if s.log {
		return math.Log(value/first) / math.Log(last/first)
	}
	return value / last
}

// Short writes a number in three figures at most, with k, M or G.
func Short(value float64) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64)
	suffix := ""
	for _, next := range []string{"k", "M", "G"} {
		if value >= 1000 {
			value, suffix = value/1000, next
		}
	}
	return strconv.FormatFloat(value, 'g', 3, 64) + suffix
}

// tickMargin holds the longest tick of a vertical axis.
const tickMargin = 44

// rules draws a vertical axis as lines across the plot.
func (c *canvas) rules(s scale, height float64) {
	for _, tick := range s.ticks {
		y := height * (1 - s.fraction(tick))
		c.line(0, y, 1, y, "rule")
		c.text(0, y, before, "", Short(tick))
	}
}

// drawable reports whether a value can stand on a logarithmic scale.
func drawable(value float64) bool { return value > 0 && !math.IsInf(value, 0) }
