package print

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/puzzle"
)

// cellInk returns the share of each cell that is dark, leaving out its lines.
func cellInk(t *testing.T, file []byte) (ink [81]float64) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	must(t, err)
	r := raster{Gray: image.NewGray(picture.Bounds()), scale: float64(picture.Bounds().Dx()) / imageSide}
	q := square{x: imageBorder, y: imageBorder, side: imageSide - 2*imageBorder, rules: puzzle.Classic}
	for c := range ink {
		area := r.pixelsOf(q.cells(c/9, c%9, 1, 1)).Inset(int(3 * r.scale))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				grey := color.GrayModel.Convert(picture.At(x, y)).(color.Gray)
				ink[c] += float64(255-grey.Y) / 255 / float64(area.Dx()*area.Dy())
			}
		}
	}
	return ink
}

func TestPNGHasInkInTheFilledCells(t *testing.T) {
	p, g := press(t, keys{"png_pixels": int64(600)}), &puzzles(t, 1, 12)[0].Graded
	for _, solved := range []bool{false, true} {
		file, err := p.PNG(g, solved)
		must(t, err)
		for c, ink := range cellInk(t, file) {
			if filled := solved || g.Puzzle.Givens[c] != 0; filled != (ink > 0.03) || !filled && ink != 0 {
				t.Errorf("solved %t: cell %d has %.3f of ink", solved, c, ink)
			}
		}
		const pixelsPerMetre = "pHYs\x00\x00\x17\x12" // 150 to the inch
		if !bytes.Contains(file, []byte(pixelsPerMetre)) {
			t.Error("the PNG does not say that it is four inches wide")
		}
	}
}

func TestSVGNeedsNoFontAndLooksLikeThePNG(t *testing.T) {
	p, g := press(t, keys{"png_pixels": int64(600)}), &puzzles(t, 1, 12)[0].Graded
	svg, err := p.SVG(g, true)
	must(t, err)
	if bytes.Contains(svg, []byte("<text")) || bytes.Contains(svg, []byte("font")) {
		t.Error("the SVG has text")
	}
	convert := exec.CommandContext(t.Context(), testenv.Program(t, "rsvg-convert"), "--width", "600")
	convert.Stdin = bytes.NewReader(svg)
	converted, err := convert.Output()
	must(t, err)
	own, err := p.PNG(g, true)
	must(t, err)
	want := cellInk(t, own)
	for c, ink := range cellInk(t, converted) {
		if ink < 0.95*want[c] || ink > 1.05*want[c] {
			t.Errorf("cell %d has %.3f of ink in the SVG, and %.3f in the PNG", c, ink, want[c])
		}
	}
}

func TestNoLineSticksOutOfThePNGsFrame(t *testing.T) {
	for _, pixels := range []int64{181, 500, 1200} {
		file, err := press(t, keys{"png_pixels": pixels}).PNG(&puzzles(t, 1, 12)[0].Graded, false)
		must(t, err)
		picture, err := png.Decode(bytes.NewReader(file))
		must(t, err)
		var inked image.Rectangle
		isBlack := func(x, y int) bool { return picture.At(x, y) == color.Gray{} }
		for y := range int(pixels) {
			for x := range int(pixels) {
				if isBlack(x, y) {
					inked = inked.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		for i := inked.Min.X; i < inked.Max.X; i++ {
			if !isBlack(i, inked.Min.Y) || !isBlack(i, inked.Max.Y-1) || !isBlack(inked.Max.X-1, i) {
				t.Fatalf("at %d pixels, the edge of the ink has a gap at %d", pixels, i)
			}
		}
	}
}
