package parquetfile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// Limits on a Parquet file that is read.
const (
	maxFooter     = 256 << 20
	maxPageHeader = 16 << 10
	maxPage       = 256 << 20
	maxColumns    = 4096     // that are read at once
	maxList       = 16 << 20 // bytes of text that one row's list makes
)

// checkFooter walks the footer without keeping anything. The library sets aside
// memory for each list at the length that the file claims, and one wrong byte
// can claim more than the machine has.
func checkFooter(r io.ReaderAt, size int64) error {
	var tail [8]byte // the footer's length, and the magic
	if n, _ := r.ReadAt(tail[:], size-8); n < len(tail) || string(tail[4:]) != "PAR1" {
		return damaged("it is cut short")
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	if length > size-8 {
		return damaged(fmt.Sprintf("its footer claims %d bytes, more than the file has", length))
	}
	if length > maxFooter {
		return fmt.Errorf("its footer has %d bytes, and the limit is %d MiB: write it with fewer row groups", length,
			maxFooter>>20)
	}
	footer := make([]byte, length)
	if _, err := r.ReadAt(footer, size-8-length); err != nil {
		return damaged(err)
	}
	if _, err := decodeThrift(footer, new(struct{})); err != nil {
		return damaged("its footer is malformed")
	}
	return nil
}

// checkPages walks the headers of a column's pages. The library believes their
// sizes, and can spin for minutes on a header that runs past the column's end.
func checkPages(r io.ReaderAt, column *format.ColumnMetaData) error {
	at := cmp.Or(column.DictionaryPageOffset, column.DataPageOffset)
	window := make([]byte, maxPageHeader)
	for left := column.TotalCompressedSize; left > 0; {
		n, _ := r.ReadAt(window[:min(left, maxPageHeader)], at) // Too few bytes fail to decode.
		var header format.PageHeader
		length, err := decodeThrift(window[:n], &header)
		size := int64(length) + int64(header.CompressedPageSize)
		if err != nil || size > left || min(header.CompressedPageSize, header.UncompressedPageSize) < 0 {
			return damaged("the header of a page is malformed")
		}
		entries := header.DictionaryPageHeader.V.NumValues
		if max(header.CompressedPageSize, header.UncompressedPageSize, entries) > maxPage {
			return damaged(fmt.Sprintf("a page is over the limit of %d bytes", maxPage))
		}
		at, left = at+size, left-size
	}
	return nil
}

// decodeThrift decodes the start of data, and returns how many bytes that took.
func decodeThrift(data []byte, into any) (int, error) {
	reader := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	err := thrift.NewDecoder(reader).Decode(into)
	return reader.BytesRead(), err
}
