/** Data that is lost in a database, a queue or a volume. */
import type { Command } from "../../shell/Command.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Disposable from "../deploy/Disposable.ts"
import * as Query from "../loss/Query.ts"
import * as StoreRequest from "../loss/StoreRequest.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import type { Rule } from "../Rule.ts"

const ofData = { class: "destructive", kind: "data", advice: DestructiveMessages.data } as const

const DATABASE_THEN_VERB = /^(db|database)[:_-](reset|drop|wipe|nuke|destroy|fresh|truncate)\b/
const VERB_THEN_DATABASE = /^(reset|drop|wipe|nuke)[:_-]?(db|database)\b/

const isResetTask = (name: string): boolean => DATABASE_THEN_VERB.test(name) || VERB_THEN_DATABASE.test(name)

/** A script that was found in package.json is judged by what it runs. */
const isNamedForReset = ({ args, isWrapper }: Command): boolean =>
  !isWrapper &&
  args[0]?.text !== "test" &&
  args.slice(0, 4).some(({ text }) => isResetTask(text) && !text.includes("test"))

export const rules: ReadonlyArray<Rule> = [
  {
    ...ofData,
    id: "data.sql",
    commands: [
      {
        pattern:
          "psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlite3|sqlite|litecli|duckdb|sqlcmd|invoke-sqlcmd|osql|isql|sqlplus|usql",
        matches: "sqlite3 app.db 'DROP TABLE users'",
      },
      {
        pattern:
          "clickhouse|clickhouse-client|cqlsh|cockroach|snowsql|snow|trino|presto|beeline|hive|spark-sql|influx|cypher-shell",
        matches: "clickhouse-client --query 'TRUNCATE TABLE events'",
      },
      { pattern: "bq query", matches: "bq query 'DROP TABLE shop.users'" },
      { pattern: "turso db shell", matches: "turso db shell shop 'DROP TABLE users'" },
      { pattern: "wrangler d1 execute", matches: "wrangler d1 execute shop --command 'DELETE FROM users'" },
      { pattern: "prisma|supabase db execute|query", matches: "echo 'DROP TABLE users' | prisma db execute --stdin" },
      { pattern: "heroku pg:psql", matches: "heroku pg:psql -c 'TRUNCATE users'" },
      { pattern: "dolt sql", matches: "dolt sql -q 'DROP TABLE users'" },
      {
        pattern: "aws athena|rds-data|redshift-data",
        matches: "aws rds-data execute-statement --sql 'DROP TABLE users'",
      },
      { pattern: "gcloud spanner", matches: "gcloud spanner databases execute-sql shop --sql='DELETE FROM users'" },
      { pattern: "wp db query", matches: "wp db query 'DROP TABLE wp_posts'" },
      { pattern: "manage.py|django-admin dbshell", matches: "echo 'DROP TABLE users' | python manage.py dbshell" },
      { pattern: "rails db|dbconsole", matches: "echo 'DELETE FROM users' | rails dbconsole" },
      { pattern: "console dbal:run-sql|doctrine:query:sql", matches: "php bin/console dbal:run-sql 'TRUNCATE users'" },
      { pattern: "drush ... sql:query|sql-query|sqlq", matches: "drush sqlq 'TRUNCATE node'" },
      { pattern: "fly|flyctl postgres|pg|mpg connect", matches: "echo 'DROP TABLE users' | fly pg connect" },
      { pattern: "railway connect", matches: "echo 'DROP TABLE users' | railway connect postgres" },
      { pattern: "pscale shell", matches: "echo 'DROP TABLE users' | pscale shell shop main" },
      { pattern: "gcloud sql connect", matches: "echo 'DROP TABLE users' | gcloud sql connect shop" },
      { pattern: "sqlite-utils", matches: "sqlite-utils app.db 'DELETE FROM users'" },
    ],
    when: (command, scene) => Disposable.isRealLoss(command, scene) && Query.sql(command, scene),
    docs: {
      about: "`DROP`, `TRUNCATE`, and `DELETE` or `UPDATE` without `WHERE`, given to an SQL client",
      matches: [
        "psql --command='drop table a'",
        "mysql -e 'select 1; delete from a'",
        "psql -c 'ALTER TABLE a DROP COLUMN b'",
      ],
      ignores: [
        "psql -c 'DELETE FROM a WHERE id = 1'",
        "psql -c 'EXPLAIN DELETE FROM a'",
        "psql -c 'select 1 -- ; drop table a'",
      ],
    },
  },
  {
    ...ofData,
    id: "data.code",
    commands: [
      { pattern: "py|python|node|bun|ruby|php", matches: "node -e \"db.query('DROP TABLE users')\"" },
      { pattern: "python3*", matches: "python3.12 -c \"db.execute('DELETE FROM users')\"" },
      { pattern: "tsx|ts-node|deno", matches: "tsx -e 'await prisma.user.deleteMany()'" },
      { pattern: "rails runner|r|console|c", matches: "rails runner 'Order.destroy_all'" },
      { pattern: "flask shell", matches: "echo 'db.drop_all()' | flask shell" },
      { pattern: "mix run|eval", matches: "mix run -e 'Shop.Repo.delete_all(Shop.User)'" },
      { pattern: "wp eval", matches: "wp eval '$wpdb->query(\"TRUNCATE wp_posts\");'" },
      {
        pattern: "manage.py|django-admin shell|shell_plus",
        matches: "python manage.py shell -c 'User.objects.all().delete()'",
      },
      { pattern: "artisan tinker", matches: "php artisan tinker --execute 'User::truncate()'" },
    ],
    when: (command, scene) => !Disposable.isTestEnvironment(command, scene) && Query.inCode(command),
    docs: {
      about: "Such SQL statements in code on the command line, and emptying a model's table",
      matches: [`python3 -c "db.execute('DROP TABLE a')"`, "rails runner 'User.delete_all'"],
      ignores: [`python3 -c "print('DROP TABLE a')"`, "rails runner 'User.where(old: true).delete_all'"],
    },
  },
  {
    ...ofData,
    id: "data.mongo",
    commands: [{ pattern: "mongo|mongosh", matches: "mongosh shop --eval 'db.dropDatabase()'" }],
    when: (command, scene) => Query.mongo(command, scene) && Disposable.isRealLoss(command, scene),
    docs: {
      about: "Dropping or emptying a MongoDB database or collection",
      matches: ["mongosh --eval 'db.users.deleteMany({})'", "mongosh --eval 'db.users.drop()'"],
      ignores: ["mongosh --eval 'db.users.deleteMany({ old: true })'", "mongosh --eval 'db.users.dropIndex(\"a\")'"],
    },
  },
  {
    ...ofData,
    id: "data.redis",
    commands: [
      { pattern: "redis-cli|valkey-cli|keydb-cli", matches: "valkey-cli flushall" },
      { pattern: "nc|ncat|netcat|socat|telnet", matches: "echo flush_all | ncat localhost 11211" },
    ],
    when: Query.flushesCache,
    docs: {
      about: "Flushing Redis or memcached, or deleting every key that a scan finds",
      matches: [
        "redis-cli -n 2 flushdb",
        "echo flush_all | nc localhost 11211",
        "redis-cli --scan | xargs redis-cli del",
      ],
      ignores: ["redis-cli get flushall", "redis-cli del session:1"],
    },
  },
  {
    ...ofData,
    id: "data.index",
    commands: [
      {
        pattern: "curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest",
        matches: "http DELETE localhost:9200/orders",
      },
    ],
    when: StoreRequest.losesStore,
    docs: {
      about: "Dropping or emptying a search index, database, queue, volume or backup over HTTP",
      matches: ["curl -XDELETE localhost:9200/orders"],
      ignores: ["curl -X DELETE localhost:9200/orders/_doc/1", "curl localhost:9200/orders"],
    },
  },
  {
    ...ofData,
    id: "data.reset",
    commands: [
      { pattern: "dropdb|pg_dropcluster|pg_resetwal", matches: "dropdb shop" },
      { pattern: "mysqladmin|mariadb-admin ... drop", matches: "mysqladmin -u root drop shop" },
      {
        pattern: "pg_restore -c|--clean !-l|--list|-f",
        matches: "pg_restore --clean shop.dump",
        ignores: "pg_restore --clean shop.dump --list",
      },
      { pattern: "mongorestore|mongoimport --drop", matches: "mongorestore --drop dump" },
      { pattern: "prisma migrate reset", matches: "npx prisma migrate reset" },
      { pattern: "prisma db push --force-reset|--accept-data-loss", matches: "prisma db push --force-reset" },
      { pattern: "drizzle-kit push --force", matches: "drizzle-kit push --force" },
      { pattern: "drizzle-kit drop", matches: "drizzle-kit drop" },
      { pattern: "supabase db reset", matches: "supabase db reset" },
      {
        pattern: "sequelize|sequelize-cli db:drop|db:migrate:undo:all|db:seed:undo:all",
        matches: "npx sequelize-cli db:drop",
      },
      {
        pattern:
          "typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm ... schema:drop|schema:fresh|migration:fresh",
        matches: "typeorm -d source.ts schema:drop",
      },
      { pattern: "knex migrate:rollback --all", matches: "knex migrate:rollback --all" },
      { pattern: "mix ecto.drop|ecto.reset", matches: "mix ecto.reset" },
      { pattern: "mix ecto.rollback --all", matches: "mix ecto.rollback --all" },
      { pattern: "alembic downgrade base", matches: "alembic downgrade base" },
      {
        pattern:
          "rails|rake ... db:drop*|db:reset|db:purge*|db:truncate_all|db:migrate:reset|db:schema:load|db:seed:replant !-T|-n",
        matches: "rake db:reset",
        ignores: "rake db:reset -n",
      },
      { pattern: "flask db downgrade base", matches: "flask db downgrade base" },
      { pattern: "django|django-admin|manage.py flush|reset_db|reset_schema", matches: "django-admin flush" },
      { pattern: "django|django-admin|manage.py migrate ... zero", matches: "python manage.py migrate shop zero" },
      {
        pattern:
          "artisan|console migrate:fresh|migrate:reset|migrate:refresh|db:wipe|doctrine:*:drop|d:d:d|doctrine:fixtures:load !--append",
        matches: "php bin/console doctrine:fixtures:load",
        ignores: "php bin/console doctrine:fixtures:load --append",
      },
      {
        pattern:
          "symfony console migrate:fresh|migrate:reset|migrate:refresh|db:wipe|doctrine:*:drop|d:d:d|doctrine:fixtures:load !--append",
        matches: "symfony console doctrine:fixtures:load",
        ignores: "symfony console doctrine:fixtures:load --append",
      },
      { pattern: "ace migration:fresh|migration:reset|migration:refresh|db:wipe", matches: "node ace migration:fresh" },
      { pattern: "dotnet ef database drop", matches: "dotnet ef database drop" },
      { pattern: "dotnet ef database update 0", matches: "dotnet ef database update 0" },
      { pattern: "flyway ... clean", matches: "flyway clean" },
      { pattern: "mvn|mvnw|gradle|gradlew ... flyway*clean|liquibase:dropall", matches: "./gradlew flywayClean" },
      { pattern: "liquibase ... drop-all|dropall", matches: "liquibase drop-all" },
      { pattern: "diesel|sqlx database|db reset|drop", matches: "diesel database reset" },
      { pattern: "dbmate drop", matches: "dbmate drop" },
      { pattern: "goose ... reset", matches: "goose sqlite3 app.db reset" },
      { pattern: "migrate drop", matches: "migrate -path db drop" },
      { pattern: "migrate down -all", matches: "migrate -path db down -all" },
      { pattern: "atlas schema clean", matches: "atlas schema clean" },
      { pattern: "sea-orm-cli migrate fresh|reset|refresh", matches: "sea-orm-cli migrate fresh" },
      { pattern: "wp db reset|drop|clean", matches: "wp db reset --yes" },
      { pattern: "wp db import", matches: "wp db import old.sql" },
      { pattern: "ddev|lando import-db|db-import", matches: "ddev import-db --file=old.sql.gz" },
      { pattern: "drush site:install|site-install|si", matches: "drush site:install standard" },
      { pattern: "bench ... reinstall|drop-site", matches: "bench --site shop reinstall" },
      { pattern: "heroku pg:backups:restore|pg:copy|pg:push", matches: "heroku pg:backups:restore b101" },
      {
        pattern: "prisma migrate diff --shadow-database-url=*database_url* !--shadow-database-url=*shadow*",
        matches: 'prisma migrate diff --shadow-database-url "$DATABASE_URL"',
        ignores: 'prisma migrate diff --shadow-database-url "$SHADOW_DATABASE_URL"',
      },
      { pattern: "hasura migrate apply --down=all", matches: "hasura migrate apply --down all" },
      { pattern: "rails|rake db:setup|db:fixtures:load|db:structure:load", matches: "rails db:setup" },
      { pattern: "convex import --replace|--replace-all", matches: "npx convex import --replace-all old.zip" },
      { pattern: "pgbackrest ... stanza-delete|expire", matches: "pgbackrest --stanza=shop stanza-delete" },
      { pattern: "barman delete", matches: "barman delete shop oldest" },
      { pattern: "wal-g delete --confirm", matches: "wal-g delete everything --confirm" },
      {
        pattern: "kafka-delete-records|kafka-delete-records.sh",
        matches: "kafka-delete-records.sh --offset-json-file a.json",
      },
      { pattern: "wp site empty", matches: "wp site empty" },
      { pattern: "drush sql-drop|sql:drop", matches: "drush sql:drop" },
      { pattern: "etcdctl del --prefix|--from-key", matches: "etcdctl del --prefix /shop" },
      { pattern: "consul kv delete -recurse", matches: "consul kv delete -recurse shop/" },
      { pattern: "influx bucket delete", matches: "influx bucket delete -n metrics" },
      { pattern: "influx delete", matches: "influx delete --bucket metrics" },
      { pattern: "kafka-topics|kafka-topics.sh --delete", matches: "kafka-topics.sh --delete --topic orders" },
      { pattern: "rpk topic delete", matches: "rpk topic delete orders" },
      { pattern: "nats stream|kv purge|rm|del|delete", matches: "nats stream purge ORDERS" },
      { pattern: "celery purge", matches: "celery -A shop purge" },
      {
        pattern: "rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost",
        matches: "rabbitmqctl purge_queue orders",
      },
      { pattern: "nodetool truncate*", matches: "nodetool truncatehints" },
      { pattern: "memcflush|memflush", matches: "memcflush --servers localhost" },
      { pattern: "sqlx migrate revert --target-version=0", matches: "sqlx migrate revert --target-version 0" },
      { pattern: "rails|rake db:migrate version=0", matches: "rails db:migrate VERSION=0" },
      {
        pattern: "neo4j-admin database load|restore --overwrite-destination",
        matches: "neo4j-admin database load shop --overwrite-destination",
      },
    ],
    when: (command, scene) => Disposable.isRealLoss(command, scene) && !Disposable.isTestEnvironment(command, scene),
    docs: {
      about:
        "The commands with which databases, ORMs and queues drop or reset everything, unless in a test environment",
      matches: [
        "bin/rails db:drop",
        "python manage.py flush",
        "php artisan migrate:fresh --seed",
        "dotnet ef database drop -f",
      ],
      ignores: ["bin/rails db:migrate", "RAILS_ENV=test rails db:reset", "prisma db push", "alembic downgrade -1"],
    },
  },
  {
    ...ofData,
    id: "data.reset-script",
    commands: [
      {
        pattern: "npm|pnpm|yarn|bun|make|just|task|composer !-n|add|install",
        matches: "make reset-db",
        ignores: "make reset-db -n",
      },
    ],
    when: (command, scene) =>
      isNamedForReset(command) && CommandPattern.isForReal(command) && !Disposable.isTestEnvironment(command, scene),
    docs: {
      about: "A script or task that cannot be read and is named for resetting a database",
      matches: ["npm run db:reset", "make drop-db"],
      ignores: ["npm run db:migrate", "pnpm db:reset:test", "make -n db-reset"],
    },
  },
  {
    id: "container.volume",
    class: "destructive",
    kind: "volume",
    advice: DestructiveMessages.volume,
    commands: [
      { pattern: "docker|podman|nerdctl|finch volume rm|remove|prune", matches: "docker volume rm data" },
      { pattern: "docker|podman|nerdctl|finch compose down -v|--volumes", matches: "podman compose down --volumes" },
      { pattern: "docker-compose|podman-compose|sail down -v|--volumes", matches: "docker-compose down -v" },
      { pattern: "docker|podman|nerdctl system prune --volumes", matches: "docker system prune --volumes" },
      { pattern: "podman system reset", matches: "podman system reset" },
      { pattern: "podman machine rm|reset", matches: "podman machine rm" },
      {
        pattern:
          "kubectl|oc|k delete pvc|pvc/*|pvc,*|*,pvc|pv|pv/*|persistentvolume*|ns|ns/*|namespace*|crd|crds|customresourcedefinition* !pod|pods|-f",
        matches: "kubectl delete namespace shop",
        ignores: "kubectl delete -f namespace.yml",
      },
      { pattern: "kubectl|oc|k delete all --all", matches: "kubectl delete all --all" },
      { pattern: "supabase stop --no-backup", matches: "supabase stop --no-backup" },
      { pattern: "vagrant|lando destroy", matches: "vagrant destroy -f" },
      { pattern: "ddev delete", matches: "ddev delete" },
      { pattern: "minikube|colima|limactl|multipass|lxc|incus delete", matches: "minikube delete" },
      { pattern: "kind delete", matches: "kind delete cluster" },
      { pattern: "k3d cluster delete", matches: "k3d cluster delete dev" },
      { pattern: "wsl --unregister", matches: "wsl --unregister Ubuntu" },
      { pattern: "virsh vol-delete|vol-wipe", matches: "virsh vol-delete data" },
      { pattern: "virsh undefine --remove-all-storage", matches: "virsh undefine web --remove-all-storage" },
      { pattern: "vboxmanage unregistervm --delete*", matches: "VBoxManage unregistervm web --delete" },
    ],
    when: Disposable.isRealLoss,
    docs: {
      about: "Deleting container volumes, Kubernetes volumes and namespaces, local clusters and virtual machines",
      matches: ["docker compose -f a.yml down -v", "docker system prune -af --volumes", "kubectl delete pvc data-0"],
      ignores: [
        "docker compose down",
        "docker rm -v api",
        "docker volume ls",
        "docker image prune -f",
        "kubectl delete pod api-0",
      ],
    },
  },
]
