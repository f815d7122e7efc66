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

	"golang.org/x/term"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/printable"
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
	screen  io.Writer // where the bar is drawn, or nil off a terminal
	visible bool
}

// Start returns a running meter that writes to w. The unit is a plural, such
// as "puzzles", and a total of 0 is unknown. The caller must call [Meter.Stop].
func Start(w io.Writer, total int64, unit string) *Meter {
	if file, ok := printable.File(w); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		return start(w, file, total, unit)
	}
	return start(w, nil, total, unit)
}

func start(w, screen io.Writer, total int64, unit string) *Meter {
	m := &Meter{w: w, screen: screen, unit: unit, started: time.Now()}
	m.total.Store(total)
	interval := logInterval
	if screen != nil {
		interval = barInterval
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

// bar draws a share from 0 to 1: "50% |██████████          |".
func bar(share float64) string {
	const width = 20
	share = min(max(share, 0), 1)
	return fmt.Sprintf("%d%% |%-*s|", int(100*share), width, strings.Repeat("█", int(width*share)))
}

func (m *Meter) report() {
	done, total := m.done.Load(), m.total.Load()
	words := m.words(done, total)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.screen == nil {
		fmt.Fprintln(m.w, words)
		return
	}
	if total > 0 {
		words = bar(float64(done)/float64(total)) + " " + words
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
	if file, ok := m.screen.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			width = columns
		}
	}
	fmt.Fprintf(m.screen, "\r%-*.*s\r", width-1, width-1, line)
	m.visible = true
}

func (m *Meter) erase() {
	if m.visible {
		m.draw("")
		m.visible = false
	}
}
