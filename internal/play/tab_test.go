package play

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

// A tab is a page in a real Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// browse starts a browser with an empty profile. chromedp turns the sandbox off
// only for root, where Chromium would not start with it.
func browse(t *testing.T, url string) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	return (&tab{t, ctx}).newTab(url)
}

// newTab opens another tab of the same browser. An exception in it, or a breach
// of the content security policy, fails the test.
func (b *tab) newTab(url string) *tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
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
	opened := &tab{b.t, ctx}
	opened.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url))
	return opened
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, actions...))
}

// eval returns the value of an expression as text. $ finds one element, and $$ all.
func (b *tab) eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`(async ($, $$) => String(await (`+expression+`)))(
		s => document.querySelector(s), s => [...document.querySelectorAll(s)])`, chromedp.EvalAwaitPromise))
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
			b.t.Fatalf("%s is %q, want %q in it; the status line says %q", expression, got, want, b.eval(`$("#status").textContent`))
		}
	}
}

// see waits until an element is visible and holds a text.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$(%[1]q)?.checkVisibility() ? "shown: " + $(%[1]q).textContent : ""`, selector), "shown: ")
	b.await(fmt.Sprintf(`$(%q)?.textContent`, selector), text)
}

func (b *tab) gone(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`!$(%q)?.checkVisibility()`, selector), "true")
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.see(selector, "")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// front makes the tab the one that the user looks at.
func (b *tab) front() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.BringToFront, struct{}{})
	must(b.t, err)
}

func (b *tab) prefer(scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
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
		if b.press(kb.ArrowRight); c%9 == 8 {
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
}

// audit runs axe-core on the page as it stands, and looks for sideways scrolling.
func (b *tab) audit(state string) {
	b.t.Helper()
	if b.eval(`typeof axe`) == "undefined" {
		source, err := os.ReadFile(filepath.Join(testenv.Root(b.t), "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			testenv.Missing(b.t, "needs axe-core: run npm ci")
		}
		b.do(chromedp.Evaluate[chromedp.Void](string(source)))
	}
	equal(b.t, "serious faults in "+state, b.eval(`axe.run({resultTypes: ["violations"], preload: false}).then(found => found.violations
		.filter(v => ["serious", "critical"].includes(v.impact))
		.map(v => v.id + " at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary).join("\n"))`), "")
	equal(b.t, "the overflow of "+state, b.eval(`document.documentElement.scrollWidth - document.documentElement.clientWidth`), "0")
}
