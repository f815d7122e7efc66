package play

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) paste(text string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`($("#own-text").value = %q, $("#own-text").dispatchEvent(new Event("input")))`, text))
}

const ownBoardText = `$$("#own-board .digit").map(d => d.textContent || ".").join("")`

func TestBrowserPreviewsWhatTheServerReads(t *testing.T) {
	b := browse(t, newSite(t), "")
	b.click("#own")
	var rows, sheet []string
	for row := range 9 {
		rows = append(rows, classic[row*9:][:9])
		sheet = append(sheet, strings.ReplaceAll(strings.Join(strings.Split(rows[row], ""), "\t"), ".", ""))
	}
	for _, text := range []string{
		strings.ReplaceAll(classic, ".", "-"),
		strings.ReplaceAll(classic, ".", "x"),
		strings.Join(sheet, "\n"),
		"Puzzle 12 of 2026\n" + strings.Join(rows, "\n"),
	} {
		b.paste(text)
		b.await(ownBoardText, classic)
	}
	b.gone("#own-note")
	b.paste(strings.ReplaceAll(strings.Join(strings.Split(classic, ""), " "), ".", "123456789"))
	b.see("#own-note", "pencil marks come with it")
	b.paste(strings.ReplaceAll(classic, ".", "x"))
	b.click(`#own-board [data-cell="2"]`)
	b.press("4")
	b.await(ownBoardText, "534"+classic[3:])

	b.paste(classic[:70])
	b.see("#own-error", "70")
	b.click(`#own-pad [data-digit="1"]`)
	b.see("#own-error", "mend it or clear it")
	equal(t, "the text", b.eval(`$("#own-text").value`), classic[:70])
}

func TestBrowserShowsWhyAPuzzleIsNotProper(t *testing.T) {
	const lacksAClue = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58"
	b := browse(t, newSite(t), "")
	b.click("#own")
	b.press(lacksAClue, kb.Enter)
	b.see("#own-error", fmt.Sprint(81-strings.Count(lacksAClue, "."), " clues"))
	b.see("#own-legend", "not settled")
	b.see("#own-error", b.eval(`$$("#own-board .unsettled").length`)+" cells are not settled")

	b.paste("531" + classic[3:])
	b.see("#own-error", "no solution")
	b.await(`$('#own-board [data-cell="2"]').ariaLabel`, "suspect")
}

func TestBrowserForgivesATypist(t *testing.T) {
	b := browse(t, newSite(t), "")
	b.board()
	b.click("#own")
	b.press("53 -7x_*.6")
	b.await(ownBoardText, classic[:10]+"....")
	b.click("#own-start-over")
	b.await(ownBoardText, strings.Repeat(".", 81))

	b.press(classic[:5], ".", classic[5:], kb.Enter) // one key too many
	b.see("#own-error", "1 key more than the grid holds")
	b.click(`#own-board [data-cell="5"]`)
	b.click("#own-close-gap")
	b.await(ownBoardText, classic)

	b.click(`#own-board [data-cell="3"]`)
	b.press("2", kb.Backspace) // The typo goes, and not the 7 after it.
	b.await(ownBoardText, classic)
	b.press(kb.Enter)
	b.await(boardText, classic)
}

func TestBrowserCopiesALinkOverPlainHTTP(t *testing.T) {
	b := newDevice(t, newSite(t))
	// Browsers trust loopback as they do HTTPS, so this reaches it by another name.
	b.do(chromedp.Navigate(strings.Replace(b.network.url, "127.0.0.1", homeServer, 1) + "/#play?puzzle=" + classic))
	b.await(boardText, classic)
	equal(t, "the page is trusted", b.eval(`isSecureContext`), "false")
	b.eval(`addEventListener("copy", ({target}) => window.copied = target.value.slice(
		target.selectionStart, target.selectionEnd))`)
	b.click("#share")
	b.click("#share-form .primary")
	b.see("#status", "The link is copied")
	contains(t, b.eval(`window.copied`), homeServer, "#play?puzzle="+strings.ReplaceAll(classic, ".", "0"))
}
