# yaml-language-server: $schema=schema.json

Nginx.NginxPlus/nginxDeployments/configurations:
  secret: ['protectedFiles[*].content']
