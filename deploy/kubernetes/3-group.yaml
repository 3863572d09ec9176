# A Raft group of three. One member is active, and a standby sends clients on to it.
apiVersion: v1
kind: Service
metadata:
  name: members
  namespace: detent
spec:
  clusterIP: None
  # The members must find each other before any of them is ready.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: detent}
  ports:
    - {name: clients, port: 7414}
    - {name: https, port: 7415}
    - {name: raft, port: 7416}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: detent
  namespace: detent
spec:
  serviceName: members
  # A group keeps its size. Do not scale it.
  replicas: 3
  # No member can be ready alone, so none may wait for another.
  podManagementPolicy: Parallel
  minReadySeconds: 10
  selector:
    matchLabels: {app.kubernetes.io/name: detent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: detent}
    spec:
      # On SIGTERM the active member hands over.
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 7414
        runAsGroup: 7414
        fsGroup: 7414
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: detent}
      containers:
        - name: detent
          image: detent
          imagePullPolicy: IfNotPresent
          env:
            - name: POD
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
          args:
            - start
            - --set=properties.file=/etc/detent/settings/sib.properties
            - --set=store.raft.id=$(POD)
            - --set=advertise=$(POD).members.detent.svc
          ports:
            - {name: clients, containerPort: 7414}
            - {name: https, containerPort: 7415}
            - {name: raft, containerPort: 7416}
          resources:
            requests: {cpu: "1", memory: 4Gi}
            limits: {memory: 4Gi}
          startupProbe:
            httpGet: {path: /health, port: https, scheme: HTTPS}
            timeoutSeconds: 5
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health, port: https, scheme: HTTPS}
            timeoutSeconds: 5
          # Not /ready, which only the active member passes: a rollout would wait for ever on the first standby.
          readinessProbe:
            httpGet: {path: /settled, port: https, scheme: HTTPS}
            timeoutSeconds: 5
            periodSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/detent}
            - {name: settings, mountPath: /etc/detent/settings, readOnly: true}
            - {name: secret, mountPath: /etc/detent/secret, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: settings, configMap: {name: detent}}
        - {name: secret, secret: {secretName: detent, defaultMode: 0440}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: detent
  namespace: detent
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: detent}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: detent
  namespace: detent
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: detent}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: clients}, {port: https}]
    - ports: [{port: raft}]
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: detent}
