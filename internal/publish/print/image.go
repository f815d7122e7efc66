package print

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"

	"example.com/ninefold/internal/teach"
	"example.com/ninefold/solver/puzzle"
)

// An image is a grid on white, four inches square with its border. Any reminders
// of the rules stand under the grid.
const (
	imageSide    = 4 * inch
	imageBorder  = 3.0
	reminderSize = 9.0
)

func (p *Press) drawImage(g *teach.Graded, solved bool) *sheet {
	s, q := &sheet{}, square{y: imageBorder, side: imageSide - 2*imageBorder, rules: g.Puzzle.Rules}
	style := style{face: p.regular, size: reminderSize}
	notes := style.wrap(strings.Join(p.reminders(q.rules), " "), q.side)
	q.side -= min(q.side/2, float64(len(notes))*style.leading())
	q.x = (imageSide - q.side) / 2
	for i, note := range notes {
		s.text(style, imageSide/2, q.y+q.side+float64(i+1)*style.leading(), centre, note)
	}
	var solution *puzzle.Grid
	if solved {
		solution = &g.Solution
	}
	p.drawGrid(s, q, &g.Puzzle.Givens, solution, min(p.leastType(), q.largestMark()))
	return s
}

// SVG draws a puzzle, or its solution. The digits are outlines, so it needs no font.
func (p *Press) SVG(g *teach.Graded, solved bool) ([]byte, error) {
	s := p.drawImage(g, solved)
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg"
 width="%[1]gin" height="%[1]gin" viewBox="0 0 %[2]g %[2]g">
<rect width="%[2]g" height="%[2]g" fill="#fff"/>
`, imageSide/inch, imageSide)
	for _, b := range s.tints {
		svg = fmt.Appendf(svg, `<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill="#%[5]x%[5]x%[5]x"/>`+"\n",
			b.x, b.y, b.width, b.height, tintGrey)
	}
	for _, l := range s.slants {
		svg = fmt.Appendf(svg, `<path d="M%.2f %.2fL%.2f %.2f" stroke-width="%.2f" stroke="#%[6]x%[6]x%[6]x"/>`+"\n",
			l.from.x, l.from.y, l.to.x, l.to.y, l.weight, slantGrey)
	}
	svg = append(svg, `<g stroke="#000" stroke-linecap="square">`+"\n"...)
	for _, l := range s.lines {
		svg = fmt.Appendf(svg, `<line x1="%.2f" y1="%.2f" x2="%.2f" y2="%.2f" stroke-width="%.2f"/>`+"\n",
			l.from.x, l.from.y, l.to.x, l.to.y, l.weight)
	}
	svg = append(svg, "</g>\n"...)
	commands := map[sfnt.SegmentOp]byte{sfnt.SegmentOpMoveTo: 'M', sfnt.SegmentOpLineTo: 'L', sfnt.SegmentOpQuadTo: 'Q'}
	for _, l := range s.labels {
		curves, err := l.outline()
		if err != nil {
			return nil, err
		}
		svg = append(svg, `<path d="`...)
		for _, c := range curves {
			svg = append(svg, commands[c.op])
			for _, at := range c.points {
				svg = fmt.Appendf(svg, "%.2f %.2f ", at.x, at.y)
			}
		}
		svg = append(svg, "Z\"/>\n"...)
	}
	return append(svg, "</svg>\n"...), s.err
}

// PNG draws a puzzle, or its solution, in shades of grey.
func (p *Press) PNG(g *teach.Graded, solved bool) ([]byte, error) {
	s := p.drawImage(g, solved)
	r := raster{Gray: image.NewGray(image.Rect(0, 0, p.pixels, p.pixels)), scale: float64(p.pixels) / imageSide}
	r.fill(r.Rect, math.MaxUint8)
	for _, b := range s.tints {
		r.fill(r.pixelsOf(b), tintGrey)
	}
	for _, l := range s.slants {
		corners := l.corners()
		curves := []curve{{op: sfnt.SegmentOpMoveTo, points: corners[len(corners)-1:]}}
		for _, at := range corners {
			curves = append(curves, curve{op: sfnt.SegmentOpLineTo, points: []point{at}})
		}
		r.fillOutline(curves, box{width: imageSide, height: imageSide}, slantGrey)
	}
	for _, l := range s.lines {
		// Each end is rounded by itself, so that lines which meet end flush.
		r.fill(r.pixelsOf(l.capAt(l.from)).Union(r.pixelsOf(l.capAt(l.to))), 0)
	}
	for _, l := range s.labels {
		curves, err := l.outline()
		if err != nil {
			return nil, err
		}
		// No letter of a text face reaches half a size beyond its place.
		place := box{x: l.at.x, y: l.at.y - l.size/2, width: l.width(l.text), height: l.size / 2}
		r.fillOutline(curves, place.grown(l.size/2), 0)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, r.Gray); err != nil {
		return nil, err
	}
	return withResolution(file.Bytes(), r.scale*1000*millimetre), s.err
}

// A raster is an image, and its pixels to a point.
type raster struct {
	*image.Gray
	scale float64
}

// pixelsOf rounds a box to whole pixels, so that lines are sharp and those of
// one weight are alike.
func (r raster) pixelsOf(b box) image.Rectangle {
	round := func(length float64) int { return int(math.Round(length * r.scale)) }
	size := image.Pt(max(1, round(b.width)), max(1, round(b.height)))
	corner := image.Pt(round(b.x), round(b.y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(r.Rect)
}

func (r raster) fill(area image.Rectangle, grey uint8) {
	row := bytes.Repeat([]byte{grey}, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(r.Pix[r.PixOffset(area.Min.X, y):], row)
	}
}

// fillOutline inks the inside of curves that lie within a box.
func (r raster) fillOutline(curves []curve, within box, grey uint8) {
	area := r.pixelsOf(within)
	pen := vector.NewRasterizer(area.Dx(), area.Dy())
	for _, c := range curves {
		var x, y [2]float32
		for i, at := range c.points {
			x[i], y[i] = float32(at.x*r.scale)-float32(area.Min.X), float32(at.y*r.scale)-float32(area.Min.Y)
		}
		switch c.op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		default:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		}
	}
	cover := image.NewAlpha(pen.Bounds())
	pen.DrawOp = draw.Src
	pen.Draw(cover, cover.Rect, image.NewUniform(color.Opaque), image.Point{})
	for y := range area.Dy() {
		row := r.Pix[r.PixOffset(area.Min.X, area.Min.Y+y):]
		for x, alpha := range cover.Pix[y*cover.Stride:][:area.Dx()] {
			row[x] = min(row[x], math.MaxUint8-uint8(int(alpha)*int(math.MaxUint8-grey)/math.MaxUint8))
		}
	}
}

// withResolution adds the chunk pHYs to a PNG, which layout programs take its
// printed size from. The standard library does not write one.
func withResolution(file []byte, pixelsPerMetre float64) []byte {
	const (
		endOfHeader = 33 // the signature and the chunk IHDR
		unitIsMetre = 1
	)
	body := []byte("pHYs")
	for range 2 { // across and down
		body = binary.BigEndian.AppendUint32(body, uint32(math.Round(pixelsPerMetre)))
	}
	body = append(body, unitIsMetre)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("pHYs"))), body...)
	return slices.Insert(file, endOfHeader, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))...)
}
