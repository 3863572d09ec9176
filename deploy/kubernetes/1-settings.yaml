# What the members share. docs/installing.md says how to make the Secret, and in which order to apply these files.
apiVersion: v1
kind: ConfigMap
metadata:
  name: detent
  namespace: detent
data:
  sib.properties: |
    bind=0.0.0.0
    log.format=json
    store=raft
    store.create=false
    store.raft.peers=detent-0@detent-0.members.detent.svc:7416,detent-1@detent-1.members.detent.svc:7416,detent-2@detent-2.members.detent.svc:7416
    store.raft.listen=0.0.0.0:7416
    store.raft.election-timeout=2s
    store.raft.secret.file=/etc/detent/secret/raft.secret
    tls.certificate=/etc/detent/secret/server.pem
    tls.key=/etc/detent/secret/server.key
    tls.trust=/etc/detent/secret/ca.pem
