// Package progress shows how far a long job has come: a bar with the rate and
// the time left on a terminal, and plain log lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/ninefold/internal/support/humanize"
)

const (
	barInterval = 200 * time.Millisecond
	logInterval = 5 * time.Second
)

// A Meter counts finished things, and reports the count from a goroutine of
// its own. A job that ends before the first report prints nothing. The methods
// are safe for concurrent use.
type Meter struct {
	unit        string
	done, total atomic.Int64
	earlier     atomic.Int64 // the part of done that took none of this meter's time
	forecast    atomic.Pointer[float64]
	started     time.Time
	stop        func()

	mu      sync.Mutex // guards w and what follows
	w       io.Writer
	bar     *progressbar.ProgressBar // nil off a terminal
	visible bool
}

// Start returns a running meter that writes to w. The unit is a plural, such
// as "puzzles", and a total of 0 is unknown. The caller must call [Meter.Stop].
func Start(w io.Writer, total int64, unit string) *Meter {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		return start(w, total, unit, true)
	}
	return start(w, total, unit, false)
}

func start(w io.Writer, total int64, unit string, terminal bool) *Meter {
	m := &Meter{w: w, unit: unit, started: time.Now()}
	m.total.Store(total)
	interval := logInterval
	if terminal {
		interval = barInterval
		m.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(io.Discard),
			progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false))
	}
	quit, finished := make(chan struct{}), make(chan struct{})
	m.stop = sync.OnceFunc(func() {
		close(quit)
		<-finished
	})
	go func() {
		defer close(finished)
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				m.report()
			case <-quit:
				return
			}
		}
	}()
	return m
}

// Add counts n more things as done.
func (m *Meter) Add(n int64) { m.done.Add(n) }

// Set replaces the count and the total.
func (m *Meter) Set(done, total int64) {
	m.total.Store(total)
	m.done.Store(done)
}

// Earlier says that n of the things counted were done before the meter
// started, so that they do not swell the rate.
func (m *Meter) Earlier(n int64) { m.earlier.Store(n) }

// Forecast is for things of unequal cost. It bases the time left on the work
// done since the meter started and the work that remains, in any one unit.
func (m *Meter) Forecast(done, left float64) { m.forecast.Store(new(left / done)) }

// Write prints whole lines without tearing the bar.
func (m *Meter) Write(lines []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	return m.w.Write(lines)
}

// Stop ends the reports and takes the bar away. It may be called again.
func (m *Meter) Stop() {
	m.stop()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
}

// barSteps is more than the bar can show, and is never reached: the library
// stops drawing a bar that has once been full.
const barSteps = 1000

func (m *Meter) report() {
	done, total := m.done.Load(), m.total.Load()
	words := m.words(done, total)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar == nil {
		fmt.Fprintln(m.w, words)
		return
	}
	if total > 0 {
		_ = m.bar.Set(min(int(float64(done)/float64(total)*barSteps), barSteps-1)) // It is within the bar's range.
		_ = m.bar.RenderBlank()
		words = strings.Trim(m.bar.String(), "\r ") + " " + words
	}
	m.draw(words)
}

// words gives the count, the rate and the time left.
func (m *Meter) words(done, total int64) string {
	text := humanize.Count(done)
	if total > 0 {
		text += " of " + humanize.Count(total)
	}
	elapsed := time.Since(m.started).Seconds()
	rate := float64(done-m.earlier.Load()) / elapsed
	text += fmt.Sprintf(" %s, %s/s", m.unit, humanize.Rate(rate))
	left := float64(total-done) / rate
	if forecast := m.forecast.Load(); forecast != nil {
		left = *forecast * elapsed
	}
	const year = 365 * 24 * 3600
	if left > 0 && left < year {
		text += fmt.Sprintf(", %v left", time.Duration(left+0.999)*time.Second)
	}
	return text
}

// draw replaces the terminal's last line. A line that wrapped could not be
// drawn over, so it is cut to the width.
func (m *Meter) draw(line string) {
	width := 80
	if file, ok := m.w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			width = columns
		}
	}
	fmt.Fprintf(m.w, "\r%-*.*s\r", width-1, width-1, line)
	m.visible = true
}

func (m *Meter) erase() {
	if m.visible {
		m.draw("")
		m.visible = false
	}
}
