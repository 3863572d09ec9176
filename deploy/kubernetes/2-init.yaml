# Apply once. It makes the store and the administrator on the volume that the first member will take.
# This is no init container, which would answer the loss of a volume with a new, empty store.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data-detent-0
  namespace: detent
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 20Gi}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: detent-init
  namespace: detent
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 7414
        runAsGroup: 7414
        fsGroup: 7414
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: init
          image: detent
          imagePullPolicy: IfNotPresent
          args:
            - init
            - --set=properties.file=/etc/detent/settings/sib.properties
            - --set=store.raft.id=detent-0
            - --admin-password-file=/etc/detent/admin/admin.password
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/detent}
            - {name: settings, mountPath: /etc/detent/settings, readOnly: true}
            - {name: secret, mountPath: /etc/detent/secret, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            - {name: admin, mountPath: /etc/detent/admin, readOnly: true}
      volumes:
        - {name: settings, configMap: {name: detent}}
        - {name: secret, secret: {secretName: detent, defaultMode: 0440}}
        - {name: tmp, emptyDir: {}}
        - {name: admin, secret: {secretName: detent-admin, defaultMode: 0440}}
        - {name: data, persistentVolumeClaim: {claimName: data-detent-0}}
