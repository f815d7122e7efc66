package puzzlefile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
)

// The limits of a sheet. The first is Excel's own.
const maxSheetRows, maxSheetColumns = 1 << 20, 1024

// A richText is a string of a workbook, whole or in runs.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

func (t *richText) String() string { return t.Text + strings.Join(t.Runs, "") }

type sheetRow struct {
	Number int `xml:"r,attr"`
	Cells  []struct {
		Name   string   `xml:"r,attr"`
		Type   string   `xml:"t,attr"`
		Value  string   `xml:"v"`
		Inline richText `xml:"is"`
	} `xml:"c"`
}

// readWorkbook reads each sheet of an .xlsx file as its CSV would be read.
func (r *reader) readWorkbook(archive *zip.Reader) error {
	type reference struct {
		Name     string `xml:"name,attr"`
		Relation string `xml:"id,attr"`
		ID       string `xml:"Id,attr"`
		Target   string `xml:"Target,attr"`
	}
	var sheets []reference
	var shared []string
	targets, file := map[string]string{}, r.file
	err := cmp.Or(
		eachElement(archive, "xl/workbook.xml", "sheet", func(s *reference) { sheets = append(sheets, *s) }),
		eachElement(archive, "xl/_rels/workbook.xml.rels", "Relationship", func(s *reference) { targets[s.ID] = s.Target }),
		eachElement(archive, "xl/sharedStrings.xml", "si", func(t *richText) { shared = append(shared, t.String()) }))
	for _, sheet := range sheets {
		target := targets[sheet.Relation]
		delete(targets, sheet.Relation) // Each is read once.
		if err != nil || !r.going() || target == "" {
			break
		}
		var text []byte
		text, err = sheetAsCSV(archive, path.Join("xl", strings.TrimPrefix(target, "/xl/")), shared)
		if len(sheets) > 1 {
			r.file = file + "[" + sheet.Name + "]"
		}
		r.in = newBuffer(bytes.NewReader(text))
		newTextReader(r).read()
	}
	r.file = file
	return err
}

// eachElement decodes the elements of a name in a part of a workbook, if it has that part.
func eachElement[T any](archive *zip.Reader, part, name string, use func(*T)) error {
	file, err := archive.Open(part)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	for decoder := xml.NewDecoder(&capped{r: file, left: maxWhole}); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == name {
			element := new(T)
			err = decoder.DecodeElement(element, &start)
			use(element)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func sheetAsCSV(archive *zip.Reader, part string, shared []string) ([]byte, error) {
	var table [][]string
	width, size := 0, 0
	err := eachElement(archive, part, "row", func(row *sheetRow) {
		var fields []string
		for _, cell := range row.Cells {
			value, column := cell.Value+cell.Inline.String(), 0
			for _, letter := range strings.TrimRight(cell.Name, "0123456789") {
				column = min(26*column+int(letter-'A')+1, maxSheetColumns+1)
			}
			const figuresKept = 15
			switch n, err := strconv.ParseFloat(cell.Value, 64); {
			case cell.Type == "s" && n >= 0 && n < float64(len(shared)):
				value = shared[int(n)]
			case cmp.Or(cell.Type, "n") == "n" && err == nil && len(strconv.FormatFloat(n, 'f', 0, 64)) > figuresKept+1:
				value = strconv.FormatFloat(n, 'E', -1, 64) // whatever digits the file shows
			}
			if value != "" && size <= maxWhole {
				gap := max(0, column-1-len(fields))
				fields, size = append(append(fields, make([]string, gap)...), value), size+len(value)+16*gap
			}
		}
		gap := max(0, min(row.Number, maxSheetRows+1)-1-len(table))
		table, width = append(append(table, make([][]string, gap)...), fields), max(width, len(fields))
	})
	// Rows that are only formatted count as empty ones, but not a million of them.
	for len(table) > 2 && table[len(table)-1] == nil && table[len(table)-2] == nil {
		table = table[:len(table)-1]
	}
	if width > maxSheetColumns || len(table) > maxSheetRows || size+width*len(table) > maxWhole {
		return nil, form.Faultf(form.Limit, "a sheet is over the limit of %d rows, %d columns or %d MiB",
			maxSheetRows, maxSheetColumns, maxWhole>>20)
	}
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	for _, fields := range table {
		if width == 1 && fields != nil { // A lone column holds lines, which quotes would spoil.
			text.WriteString(fields[0] + "\n")
			continue
		}
		_ = w.Write(slices.Concat(fields, make([]string, width-len(fields)))) // A buffer takes it all.
		w.Flush()
	}
	return text.Bytes(), err
}
