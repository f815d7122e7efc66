package play

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// patience is long, because the machine may be busy. A passing test never uses it up.
const patience = 60 * time.Second

// homeServer is a name for loopback that only the tests' Chromium knows.
const homeServer = "ninefold.test"

// A tab is a page in a real Chromium.
type tab struct {
	t       *testing.T
	ctx     context.Context
	network *network
}

// chromium is the one browser that all tests share.
var chromium struct {
	sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		_ = chromedp.Cancel(chromium.ctx)
		chromium.stop()
	}
}

// browser starts Chromium if need be. chromedp turns the sandbox off only for
// root, where Chromium would not start with it.
func browser(t *testing.T) context.Context {
	program := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	chromium.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP "+homeServer+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
		var allocator context.Context
		allocator, chromium.stop = chromedp.NewExecAllocator(context.Background(), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator)
		chromium.err = chromedp.Do(chromium.ctx)
	})
	must(t, chromium.err)
	return chromium.ctx
}

// browse opens a page of a site on a new device: one with no cookies, an empty
// storage and a network of its own.
func browse(t *testing.T, s *site, page string) *tab {
	b := newDevice(t, s).open(page)
	b.loaded()
	return b
}

func newDevice(t *testing.T, s *site) *tab {
	root := &tab{t: t, ctx: browser(t), network: s.newNetwork()}
	return root.blankTab(chromedp.WithNewBrowserContext())
}

// open goes to a page, such as "#stats".
func (b *tab) open(page string) *tab {
	b.t.Helper()
	b.do(chromedp.Navigate(b.network.url + "/" + page))
	return b
}

// newTab opens another tab of the same device.
func (b *tab) newTab(page string) *tab { return b.blankTab().open(page) }

// blankTab opens a tab in which an exception, or a breach of the content
// security policy, fails the test.
func (b *tab) blankTab(options ...chromedp.ContextOption) *tab {
	ctx, cancel := chromedp.NewContext(b.ctx, options...)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Source == "security" {
				b.t.Errorf("in the browser: %v", m)
			}
		}
	}()
	b.t.Cleanup(func() {
		cancel()
		<-read
	})
	opened := &tab{t: b.t, ctx: ctx, network: b.network}
	opened.resize(1280, 800)
	opened.prefer("light")
	return opened
}

func (b *tab) resize(width, height int64) { b.do(chromedp.EmulateViewport(width, height)) }
func (b *tab) reload()                    { b.do(chromedp.Reload()) }

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, actions...))
}

// eval returns the value of an expression as text. $ finds one element, and $$ all.
func (b *tab) eval(expression string) string {
	b.t.Helper()
	script := `(async ($, $$) => String(await (` + expression + `)))(
		s => document.querySelector(s), s => [...document.querySelectorAll(s)])`
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

// await waits until the value of an expression holds a text.
func (b *tab) await(expression, want string) {
	b.t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got := b.eval(expression)
		if strings.Contains(got, want) {
			return
		}
		if time.Since(start) > patience {
			status := b.eval(`$("#status").textContent`)
			b.t.Fatalf("%s is %q, want %q in it; the status line says %q", expression, got, want, status)
		}
	}
}

// see waits until an element is visible and holds a text.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$(%q)?.checkVisibility({visibilityProperty: true})`, selector), "true")
	b.await(fmt.Sprintf(`$(%q)?.textContent`, selector), text)
}

func (b *tab) gone(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`!$(%q)?.checkVisibility()`, selector), "true")
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.centreOf(selector)))
}

// centreOf brings an element onto the screen, and returns its middle. It also taps
// the page's corner: a test is quick enough for two clicks to make a double tap.
func (b *tab) centreOf(selector string) (x, y float64) {
	b.t.Helper()
	b.see(selector, "")
	_, err := fmt.Sscan(b.eval(fmt.Sprintf(`(e => {
		for (const type of ["pointerdown", "click"]) document.body.dispatchEvent(new MouseEvent(type, {detail: 1}));
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].join(" ");
	})($(%q))`, selector)), &x, &y)
	must(b.t, err)
	return x, y
}

// onScreen requires that all of each element is in view, with no scrolling.
func (b *tab) onScreen(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.see(selector, "")
		equal(b.t, selector+" is off the screen", b.eval(fmt.Sprintf(`(box =>
			box.top < -1 || box.left < -1 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1
				? JSON.stringify([innerWidth, innerHeight, box]) : ""
		)($(%q).getBoundingClientRect())`, selector)), "")
	}
}

// enter selects a cell, and presses keys there.
func (b *tab) enter(cell int, keys ...string) {
	b.t.Helper()
	b.click(cellAt(cell))
	b.press(keys...)
}

// skipTime moves the page's clock ahead, and the site's with it.
func (b *tab) skipTime(s *site, d time.Duration) {
	b.t.Helper()
	s.wait(d)
	b.eval(fmt.Sprintf(`(now => performance.now = () => now() + %d)(performance.now.bind(performance))`,
		d.Milliseconds()))
}

// game returns the id of the game on the table.
func (b *tab) game() string { return b.eval(`JSON.parse(sessionStorage["ninefold.game"])`) }

func (b *tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// pressAfterReading presses a key that would do nothing as the second of a double press.
func (b *tab) pressAfterReading(key string) {
	b.t.Helper()
	b.eval(`document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"}))`)
	b.press(key)
}

// choose picks an option of a list.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$(%q)?.querySelector('[value=%q]')?.disabled`, selector, value), "false")
	b.eval(fmt.Sprintf(`(e => (e.value = %q, e.dispatchEvent(new Event("change"))))($(%q))`, value, selector))
}

// showsWholeLines requires that some words have room for three lines or all of theirs, and that none is sliced.
func (b *tab) showsWholeLines(selector string) {
	b.t.Helper()
	var lines, all float64
	_, err := fmt.Sscan(b.eval(fmt.Sprintf(`(e => [e.clientHeight, e.scrollHeight]
		.map(height => height / parseFloat(getComputedStyle(e).lineHeight)).join(" "))($(%q))`, selector)), &lines, &all)
	must(b.t, err)
	if math.Abs(lines-math.Round(lines)) > 0.1 || lines < min(all, 3)-0.1 {
		b.t.Errorf("%s shows %.2f of %.2f lines in a window of %s", selector, lines, all, b.eval(`innerHeight`))
	}
}

// front makes the tab the one that the user looks at.
func (b *tab) front() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.BringToFront, struct{}{})
	must(b.t, err)
}

func (b *tab) prefer(scheme string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	must(b.t, err)
}

const boardText = `$$("#board .digit").map(d => d.textContent || ".").join("")`

func cellAt(c int) string { return fmt.Sprintf(`#board [data-cell="%d"]`, c) }

func (b *tab) board() (board, solution grid.Grid) {
	b.t.Helper()
	b.see("#board .given", "")
	board, err := grid.Parse(b.eval(boardText))
	must(b.t, err)
	solution, err = solver.Unique(board)
	must(b.t, err)
	return board, solution
}

func (b *tab) seeLabel(cell int, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$(%q).ariaLabel + "."`, cellAt(cell)), text)
}

// saved waits until the server has acknowledged every move.
func (b *tab) saved() {
	b.t.Helper()
	b.await(`Object.keys(localStorage).some(key => key.includes("outbox"))`, "false")
}

// fillByKeyboard walks the board with the arrow keys, and types what is missing.
func (b *tab) fillByKeyboard() {
	b.t.Helper()
	board, solution := b.board()
	b.press(kb.Home, kb.PageUp)
	for c := range grid.Cells {
		if board[c] == 0 {
			b.press(fmt.Sprint(solution[c]))
		}
		b.press(kb.ArrowRight)
		if c%9 == 8 {
			b.press(kb.ArrowDown)
		}
	}
}

func (b *tab) logIn(name string, register bool) {
	b.t.Helper()
	if register {
		b.click("#login-switch")
	}
	b.see("#username", "")
	b.press(name, kb.Tab, password, kb.Enter)
	b.see("#account", name)
	b.gone("#login-dialog")
	b.loaded()
}

// loaded waits until the view is drawn for the present player. Until then it may
// show the last one's, and may scroll or move the focus.
func (b *tab) loaded() {
	b.t.Helper()
	b.await(`$("main").ariaBusy`, "false")
}

// audit runs axe-core on the page as it stands, and looks for what is cut off.
func (b *tab) audit(state string) {
	b.t.Helper()
	if b.eval(`typeof axe`) == "undefined" {
		source, err := os.ReadFile(filepath.Join("web", "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			testenv.Missing(b.t, "needs axe-core: run npm ci")
		}
		b.do(chromedp.Evaluate[chromedp.Void](string(source)))
	}
	equal(b.t, "serious faults in "+state, b.eval(`axe.run({resultTypes: ["violations"], preload: false})
		.then(found => found.violations
		.filter(v => ["serious", "critical"].includes(v.impact))
		.map(v => v.id + " at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary).join("\n"))`), "")
	b.nothingIsCut(state)
}

// nothingIsCut looks for sideways scrolling, and for text wider than its box.
func (b *tab) nothingIsCut(state string) {
	b.t.Helper()
	equal(b.t, "what is cut in "+state, b.eval(`
		$$("html, dialog[open], h2, h3, nav a, .technique, button:not(#account), select")
			.filter(e => e.checkVisibility({visibilityProperty: true}) && e.scrollWidth > e.clientWidth + 1)
			.map(e => e.id || e.tagName + " " + e.textContent.slice(0, 20))`), "")
}
