package chart

import (
	"fmt"
	"html"
	"html/template"
	"strings"
)

// colors is how many the style sheet has. Higher numbers go round again.
const colors = 8

func color(n int) string { return fmt.Sprintf("c%d", n%colors) }

// A canvas collects SVG elements. Each x is a fraction of the plot's width, and
// each y is pixels from its top. Labels hang outside the plot, in its margins.
type canvas struct{ strings.Builder }

// The sides of its place that a text can stand on, as values of text-anchor.
const (
	before = "end"
	around = "middle"
	after  = "start"
)

const (
	labelGap       = 8  // pixels between a label and what it labels
	characterWidth = 7  // of an average character, generously
	axisHeight     = 40 // under a plot, for the ticks and the title
)

func (c *canvas) rect(x, y, width, height float64, class string, opacity float64, tip string) {
	fmt.Fprintf(c, `<rect x="%.2f%%" y="%.1f" width="%.2f%%" height="%.1f" class="%s"`,
		100*x, y, 100*width, height, class)
	if opacity < 1 {
		fmt.Fprintf(c, ` opacity="%.2f"`, opacity)
	}
	fmt.Fprintf(c, `><title>%s</title></rect>`, html.EscapeString(tip))
}

func (c *canvas) line(x1, y1, x2, y2 float64, class string) {
	fmt.Fprintf(c, `<line x1="%.2f%%" y1="%.1f" x2="%.2f%%" y2="%.1f" class="%s"/>`, 100*x1, y1, 100*x2, y2, class)
}

func (c *canvas) dot(x, y, radius float64, class, tip string) {
	fmt.Fprintf(c, `<circle cx="%.2f%%" cy="%.1f" r="%g" class="%s"><title>%s</title></circle>`,
		100*x, y, radius, class, html.EscapeString(tip))
}

func (c *canvas) text(x, y float64, side, class, text string) {
	dx := map[string]int{before: -labelGap, after: labelGap}[side]
	fmt.Fprintf(c, `<text x="%.2f%%" dx="%d" y="%.1f" text-anchor="%s" class="%s">%s</text>`,
		100*x, dx, y, side, class, html.EscapeString(text))
}

// done wraps the elements, with margins to the left and right in pixels. The
// margins shrink with the text on a narrow screen.
func (c *canvas) done(height float64, left, right int) template.HTML {
	const fontSize = 12
	const frame = `<div class="plot" style="padding:8px %.1fem 0 %.1fem"><svg height="%.0f">%s</svg></div>`
	return template.HTML(fmt.Sprintf(frame, float64(right)/fontSize, float64(left)/fontSize, height, c.String()))
}

// categories labels even slots under a plot. Where they would crowd it shows
// every so many, counting from the last, and on a narrow screen half of those.
func (c *canvas) categories(labels []string, y float64, title string) {
	widest, filled := 0, 0
	for _, label := range labels {
		widest, filled = max(widest, textWidth(label)), filled+min(len(label), 1)
	}
	step := (filled*(widest+labelGap) + usualRoom - 1) / usualRoom
	for i, seen := len(labels)-1, 0; i >= 0; i-- {
		if labels[i] == "" {
			continue
		}
		if seen%step == 0 {
			class := ""
			if seen/step%2 == 1 && filled/step*(widest+labelGap) > narrowRoom {
				class = "minor"
			}
			c.text((float64(i)+0.5)/float64(len(labels)), y+12, around, class, labels[i])
		}
		seen++
	}
	c.text(0.5, y+30, around, "", title)
}

// The least width of a plot in pixels: on a narrow screen, and on any other.
const narrowRoom, usualRoom = 240, 400

func textWidth(text string) int { return characterWidth * len([]rune(text)) }

// shorten cuts a label that would leave its chart no room.
func shorten(label string) string {
	const most = 26
	if runes := []rune(label); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return label
}
