package play

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBrowserADoubleTapDoesOneThing(t *testing.T) {
	const controls = `$$("#board, #pad, .tools, #actions, #new").map(e => e.getBoundingClientRect().y + scrollY)`
	for _, size := range [][2]int64{{390, 720}, {1280, 800}} {
		s := newSite(t)
		b := newDevice(t, s)
		b.resize(size[0], size[1])
		b.open("#play?puzzle="+classic).await(boardText, classic)
		places := b.eval(controls)
		for moves, keys := range []string{"", "1"} { // Place the digit, and Rewind
			b.enter(2, keys)
			b.takeHint()
			b.doubleTap("#hint-next")
			b.gone("#hint-card")
			b.saved()
			equal(t, "moves", s.saved(b.game()).Moves, 1+2*moves)
			equal(t, "dialogs", b.eval(`$$("dialog[open]").length`), "0")
			equal(t, "the controls after it", b.eval(controls), places)
		}

		b.open("#practice?technique=pointing")
		b.doubleTap("#exercise-show")
		b.see("#exercise-heading", "The answer")
		equal(t, "games and exercises", s.count(`SELECT count(*) FROM games, exercises`), 1)
	}
}

func TestBrowserADoubleTapForMoreMakesNoMove(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.takeHint()
	b.press("b")
	b.see("#hint-title", "Why it works")
	b.doubleTapAround("#hint-next", func() { b.see("#hint-next", "Place the") })
	equal(t, "the board", b.eval(boardText), classic)
}

func (b *tab) doubleTap(selector string) { b.doubleTapAround(selector, func() {}) }

// doubleTapAround stamps its taps 150 ms apart, however long it waits between them.
func (b *tab) doubleTapAround(selector string, wait func()) {
	b.t.Helper()
	x, y := b.centreOf(selector)
	start := time.Now()
	tap := func(after int64) {
		at := input.TimeSinceEpoch(start.UnixMilli()+after) / 1000
		b.do(chromedp.MouseClickXY(x, y, func(p *input.DispatchMouseEventParams) { p.Timestamp = at }))
	}
	tap(0)
	wait()
	tap(150)
}

// doubleEnter stamps two presses of Enter 150 ms apart, however long it waits between them.
func (b *tab) doubleEnter(wait func()) {
	b.t.Helper()
	start := time.Now()
	press := func(after int64) {
		for _, event := range kb.Encode('\r') {
			event.Timestamp = input.TimeSinceEpoch(start.UnixMilli()+after) / 1000
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			must(b.t, err)
		}
	}
	press(0)
	wait()
	press(150)
}

func TestBrowserADoubleTapOnAToolActsOnce(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	b.press("n12n4")
	b.doubleTap("#erase")
	b.seeLabel(2, "empty, notes 1 2.")
	b.doubleTap("#auto")
	b.seeLabel(3, "notes 2 6.")
	b.doubleTap("#pause")
	b.click("#resume")
	b.doubleTap("#undo") // which is meant to repeat
	b.await(boardText, "534")

	b.press("1h")
	b.see("#hint-title", "A mistake")
	b.doubleEnter(func() { b.see("#hint-next", "Rewind") })
	equal(t, "the board after a double Enter", strings.HasPrefix(b.eval(boardText), "531"), true)

	b.doubleTapAround("#new", func() { b.see("#status", "Your last game") })
	b.saved()
	equal(t, "games", s.count(`SELECT count(*) FROM games`), 2)
}

func TestBrowserADoubleTapOnHintMakesNoMove(t *testing.T) {
	s := newSite(t)
	b := playStuck(t, s)
	b.takeHint()
	b.press("b")
	b.see("#hint-title", "Why it works")
	b.doubleTapAround("#hint", func() { b.see("#hint-next", "Remove") })
	b.saved()
	equal(t, "moves", s.saved(b.game()).Moves, 1)
}
