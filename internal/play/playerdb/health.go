package playerdb

import (
	"context"
	"time"
)

const (
	// probeBytes is more than a move writes, so a full disk fails the probe first.
	probeBytes = 64 << 10
	// probeGap keeps a flood of checks from taking the disk away from players.
	probeGap = 100 * time.Millisecond
)

// CheckWritable returns nil if a change could be saved now, by saving one.
// Checks that overlap share a write.
func (db *DB) CheckWritable(ctx context.Context) error {
	select {
	case result := <-db.probing.DoChan("", func() (any, error) { return nil, db.probe() }):
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (db *DB) probe() error {
	time.Sleep(time.Until(db.probedAt.Add(probeGap)))
	db.probedAt = time.Now()
	return db.Exec(context.Background(), `INSERT OR REPLACE INTO probes VALUES (1, randomblob(?))`, probeBytes)
}
