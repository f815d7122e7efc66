package playerdb

import (
	"context"
	"database/sql"
	"fmt"
	"os"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/support/atomicfile"
)

// Backup copies a players file as it stands at one moment into a single file,
// which appears at target only when it is whole. It does not hold up a server,
// and leaves a file of an older version as it is. Without force it replaces only
// an earlier backup.
func Backup(ctx context.Context, source, target string, force bool) error {
	if err := checkTarget(ctx, source, target, force); err != nil {
		return err
	}
	reader, err := format.OpenReader(ctx, source)
	if err != nil {
		return err
	}
	defer reader.Close()
	out, err := atomicfile.Create(target)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := os.Chmod(out.TempPath(), private); err != nil {
		return err
	}
	err = reader.Read(ctx, func(db *sql.DB) error {
		// SQLite wants an empty file, and this may be a second try.
		if err := os.Truncate(out.TempPath(), 0); err != nil {
			return err
		}
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, sqlitefile.ScratchURI(out.TempPath()))
		return err
	})
	if err != nil {
		return format.Explain(target, err)
	}
	return out.Commit()
}

func checkTarget(ctx context.Context, source, target string, force bool) error {
	guard := output.Guard{Inputs: []string{source}, Force: force}
	if err := guard.Check(target, output.PlayersBackup); err != nil {
		return err
	}
	if output.SameFile(source, target) {
		return fmt.Errorf("cannot write %s: it is the file to be backed up", target)
	}
	// The guard lets any file that is no database be replaced.
	if info, _ := os.Stat(target); force || info == nil || info.Size() == 0 {
		return nil
	}
	earlier, err := format.OpenReader(ctx, target)
	if err != nil {
		return fmt.Errorf("%w; choose another name, or give --force to replace it", err)
	}
	return earlier.Close()
}
