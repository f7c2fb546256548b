# Host this site with `judge serve` and this folder. Every key is in docs/sites.md.
name: Programming club

# Whether people may make their own accounts. To hand out logins, list them in accounts.yaml,
# each like the next line, and make this false.
#   - {username: ada, password: "a long password", name: Ada Lovelace}
signup: true
