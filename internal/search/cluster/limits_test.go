package cluster

import (
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/pipeline"
)

func TestARunWorksWithinTheServersLimits(t *testing.T) {
	t.Parallel()
	for name, config := range map[string]string{
		"small fetches": "jetstream { store_dir: $store, limits { max_request_batch: 10, max_ack_pending: 100 } }",
		"sized streams": withJetStream + `
			no_auth_user: me
			accounts { A { users: [{user: me, password: me}], jetstream { max_bytes_required: true, max_file: 16MB } } }`,
		"a small server": `jetstream { store_dir: $store, max_file_store: 40MB }
			no_auth_user: me
			accounts { A { users: [{user: me, password: me}], jetstream { max_bytes_required: true } } }`,
	} {
		t.Run(name, func(t *testing.T) {
			s, path := startBareServer(t, config), newPath(t)
			s.worker()
			wantLocalCorpus(t, s.generate(path, testPlan, pipeline.Options{}), path)
		})
	}
}

func TestALastingRefusalIsReported(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	conn := s.connect()
	_, err := conn.ensureQueue(t.Context())
	storetest.Must(t, err)
	config := must(conn.js.Stream(t.Context(), shardStream)).CachedInfo().Config
	config.MaxMsgSize = 1
	must(conn.js.UpdateStream(t.Context(), config))

	s.worker()
	run := s.generate(path, testPlan, pipeline.Options{})
	run.log.await(t, "message size exceeds maximum allowed")
	config.MaxMsgSize = -1
	must(conn.js.UpdateStream(t.Context(), config))
	wantLocalCorpus(t, run, path)
}

// holderAndOther returns the server that leads the stream of shards, and another.
func holderAndOther(t *testing.T, servers []*testServer, replicas int) (holder, other *testServer) {
	t.Helper()
	conn := servers[0].connect()
	conn.replicas = replicas
	var info *jetstream.StreamInfo
	eventually(t, "the streams have their replicas", func() bool {
		if _, err := conn.ensureQueue(t.Context()); err != nil {
			return false
		}
		stream, err := conn.js.Stream(t.Context(), shardStream)
		if err != nil {
			return false
		}
		info = stream.CachedInfo()
		return info.Cluster.Leader != "" && len(info.Cluster.Replicas) == replicas-1
	})
	i := int(strings.TrimPrefix(info.Cluster.Leader, "node")[0] - '0')
	return servers[i], servers[(i+1)%len(servers)]
}

func TestTheStreamsServerIsDown(t *testing.T) {
	t.Parallel()
	holder, other := holderAndOther(t, startCluster(t), 1)
	path := newPath(t)
	worker, holding, release := other.stuckWorker()
	run := other.generate(path, testPlan, pipeline.Options{})
	<-holding
	holder.stop()
	release()
	run.log.await(t, "warning: the NATS server at "+other.url())
	worker.log.await(t, "warning: the NATS server at "+other.url())
	holder.start()
	wantLocalCorpus(t, run, path)
}

func TestReplicasOutlastAServer(t *testing.T) {
	t.Parallel()
	holder, other := holderAndOther(t, startCluster(t), 3)
	path := newPath(t)
	_, holding, release := other.stuckWorker()
	run := other.generate(path, testPlan, pipeline.Options{})
	<-holding
	holder.stop()
	release()
	wantLocalCorpus(t, run, path)
}

func TestReplicasCanBeAddedLater(t *testing.T) {
	t.Parallel()
	servers := startCluster(t)
	holderAndOther(t, servers, 1)
	holderAndOther(t, servers, 3)

	lone := startServer(t).connect()
	lone.replicas = 3
	if _, err := lone.ensureQueue(t.Context()); err == nil || !strings.Contains(err.Error(), "replicas") {
		t.Errorf("a lone server says %v", err)
	}
}
