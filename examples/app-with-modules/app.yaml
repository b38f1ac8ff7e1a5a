# Both of the host's entries come from the modules that package.json lists.
apiVersion: compose.arm.crossplane.io/v1beta1
kind: App
metadata:
  name: support
spec:
  location: swedencentral
  nameSalt: example
  resources:
    bot:
      type: host.containerapp
      uses: [chat, transcripts]
    chat:
      type: example.openai-gateway
      callsPerMinute: 120
    transcripts:
      type: storage
      classification: confidential
