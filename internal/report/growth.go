package report

import (
	"fmt"
	"slices"
	"time"

	"example.com/ninefold/internal/report/chart"
)

// A calendar has a slot for each night from the first of some times to the
// last, so that a missed night shows as a gap. If that would be more than
// mostSlots, a slot holds whole weeks.
type calendar struct {
	chart.Axis
	zone          *time.Location
	first, nights int // the first night's number, and how many are in a slot
}

const mostSlots, secondsADay = 120, 24 * 60 * 60

func newCalendar(times []time.Time, zone *time.Location) calendar {
	c := calendar{zone: zone, nights: 1}
	last := c.night(slices.MaxFunc(times, time.Time.Compare))
	c.first = c.night(slices.MinFunc(times, time.Time.Compare))
	c.Title = "night"
	if span := last - c.first + 1; span > mostSlots {
		c.nights = 7 * ((span + 7*mostSlots - 1) / (7 * mostSlots))
		c.Title = fmt.Sprintf("each step is %d nights", c.nights)
		c.first = last + 1 - (span+c.nights-1)/c.nights*c.nights // Only the first slot may be part empty.
	}
	for night := c.first; night <= last; night += c.nights {
		name, tick := date(night).Format(time.DateOnly), date(night).Format("2 Jan")
		if c.nights > 1 {
			name, tick = name+" to "+date(night+c.nights-1).Format(time.DateOnly), name
		}
		c.Add(name, tick)
	}
	return c
}

// night numbers the calendar day of t, counting from 1970.
func (c calendar) night(t time.Time) int {
	year, month, day := t.In(c.zone).Date()
	return int(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

func date(night int) time.Time { return time.Unix(int64(night)*secondsADay, 0).UTC() }

func (c calendar) slot(t time.Time) int { return (c.night(t) - c.first) / c.nights }

func (r *Report) growth() chart.Section {
	section := chart.Section{Title: "Growth by night"}
	if len(r.runs) == 0 {
		section.Text = "The corpus records no runs."
		return section
	}
	var times []time.Time
	for _, run := range r.runs {
		times = append(times, run.Started)
	}
	c := newCalendar(times, r.now.Location())
	added, held := bandSeries(len(c.Names)), bandSeries(len(c.Names))
	for _, run := range r.runs {
		for band, count := range r.all.Runs[run.ID] {
			slot := c.slot(run.Started)
			added[band].Values[slot] += float64(count)
			for later := slot; later < len(c.Names); later++ {
				held[band].Values[later] += float64(count)
			}
		}
	}
	section.Figures = []chart.Figure{
		chart.Stacked("Puzzles added", "night", c.Axis, added), chart.Stacked("Puzzles in the corpus", "night", c.Axis, held),
	}
	return section
}
