/** Data that is lost in a database, a queue or a volume. */
import type { Command } from "../../shell/Command.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Query from "../loss/Query.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import type { Rule } from "../Rule.ts"

const ofData = { class: "destructive", kind: "data", advice: DestructiveMessages.data } as const

/** A test database is made to be thrown away. */
const isForTests = ({ args, environment }: Command): boolean =>
  [...environment].some(([name, value]) => name.endsWith("_ENV") && /^test(ing)?$/.test(value?.text ?? "")) ||
  args.some(({ text }) => /^(\w+_ENV|--env)=test(ing)?$/.test(text))

const RESET_TASK =
  /^((db|database)[:_-](reset|drop|wipe|nuke|destroy|fresh|truncate)|(reset|drop|wipe|nuke)[:_-]?(db|database))\b/

/** A script that was found in package.json is judged by what it runs. */
const isNamedForReset = ({ args, isWrapper }: Command): boolean =>
  !isWrapper && args.slice(0, 4).some(({ text }) => RESET_TASK.test(text) && !text.includes("test"))

const ARTISAN =
  "migrate:fresh|migrate:reset|migrate:refresh|db:wipe|doctrine:*:drop|d:d:d|doctrine:fixtures:load !--append"

export const rules: ReadonlyArray<Rule> = [
  {
    ...ofData,
    id: "data.sql",
    commands: `psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlite3|sqlite|litecli|duckdb|sqlcmd|invoke-sqlcmd|osql|isql|sqlplus|usql
      clickhouse|clickhouse-client|cqlsh|cockroach|snowsql|snow|trino|presto|beeline|hive|spark-sql|influx|cypher-shell
      bq query; turso db shell; wrangler d1 execute; prisma|supabase db execute|query; heroku pg:psql; dolt sql
      aws athena|rds-data|redshift-data; gcloud spanner; wp db query; sqlite-utils`,
    when: (command, scene) => CommandPattern.isForReal(command) && Query.sql(command, scene),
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
    commands: "py|python|node|bun|ruby|php; python3*; rails runner|r; manage.py|django-admin shell; artisan tinker",
    when: (command) => !isForTests(command) && Query.inCode(command),
    docs: {
      about: "The same in code on the command line, and emptying a model's table",
      matches: [`python3 -c "db.execute('DROP TABLE a')"`, "rails runner 'User.delete_all'"],
      ignores: [`python3 -c "print('DROP TABLE a')"`, "rails runner 'User.where(old: true).delete_all'"],
    },
  },
  {
    ...ofData,
    id: "data.mongo",
    commands: "mongo|mongosh",
    when: Query.mongo,
    docs: {
      about: "Dropping or emptying a MongoDB database or collection",
      matches: ["mongosh --eval 'db.users.deleteMany({})'", "mongosh --eval 'db.users.drop()'"],
      ignores: ["mongosh --eval 'db.users.deleteMany({ old: true })'", "mongosh --eval 'db.users.dropIndex(\"a\")'"],
    },
  },
  {
    ...ofData,
    id: "data.redis",
    commands: "redis-cli|valkey-cli|keydb-cli; nc|ncat|netcat|socat|telnet",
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
    commands: "curl|http|xh|invoke-restmethod|invoke-webrequest",
    when: Query.dropsIndex,
    docs: {
      about: "Deleting a search index over HTTP",
      matches: ["curl -XDELETE localhost:9200/orders"],
      ignores: ["curl -X DELETE localhost:9200/orders/_doc/1", "curl localhost:9200/orders"],
    },
  },
  {
    ...ofData,
    id: "data.reset",
    commands: `dropdb|pg_dropcluster|pg_resetwal; mysqladmin|mariadb-admin ... drop; pg_restore -c|--clean !-l|--list|-f
      mongorestore|mongoimport --drop; prisma migrate reset; prisma db push --force-reset|--accept-data-loss
      drizzle-kit push --force; drizzle-kit drop; supabase db reset; sequelize|sequelize-cli db:drop|db:migrate:undo:all|db:seed:undo:all
      typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm ... schema:drop|schema:fresh|migration:fresh
      knex migrate:rollback --all; mix ecto.drop|ecto.reset; mix ecto.rollback --all; alembic downgrade base
      rails|rake ... db:drop*|db:reset|db:purge*|db:truncate_all|db:migrate:reset|db:schema:load|db:seed:replant !-T|-n
      flask db downgrade base; django|django-admin|manage.py flush|reset_db|reset_schema
      django|django-admin|manage.py migrate ... zero; artisan|console ${ARTISAN}
      sail|symfony artisan|console ${ARTISAN}; ace migration:fresh|migration:reset|migration:refresh|db:wipe
      dotnet ef database drop; dotnet ef database update 0; flyway ... clean; mvn|mvnw|gradle|gradlew ... flyway*clean|liquibase:dropall
      liquibase ... drop-all|dropall; diesel|sqlx database|db reset|drop; dbmate drop; goose ... reset; migrate drop
      migrate down -all; atlas schema clean; sea-orm-cli migrate fresh|reset|refresh; wp db reset|drop|clean; wp site empty
      drush sql-drop|sql:drop; etcdctl del --prefix|--from-key; consul kv delete -recurse; influx bucket delete; influx delete
      kafka-topics|kafka-topics.sh --delete; rpk topic delete; nats stream|kv purge|rm|delete; celery purge
      rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost; nodetool truncate*
      memcflush|memflush; sqlx migrate revert --target-version=0; rails|rake db:migrate version=0
      neo4j-admin database load|restore --overwrite-destination`,
    when: (command) => CommandPattern.isForReal(command) && !isForTests(command),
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
    commands: "npm|pnpm|yarn|bun|make|just|task|composer !-n|add|install",
    when: (command) => isNamedForReset(command) && CommandPattern.isForReal(command) && !isForTests(command),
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
    commands: `docker|podman|nerdctl|finch volume rm|remove|prune; docker|podman|nerdctl|finch compose down -v|--volumes
      docker-compose|podman-compose|sail down -v|--volumes; docker|podman|nerdctl system prune --volumes
      podman system reset; podman machine rm|reset
      kubectl|oc|k delete pvc|pvc/*|pvc,*|*,pvc|pv|pv/*|persistentvolume*|ns|ns/*|namespace*|crd|crds|customresourcedefinition* !pod|pods|-f
      kubectl|oc|k delete all --all; supabase stop --no-backup; vagrant|lando destroy; ddev delete
      minikube|colima|limactl|multipass|lxc|incus delete; kind delete; k3d cluster delete; wsl --unregister
      virsh vol-delete|vol-wipe; virsh undefine --remove-all-storage; vboxmanage unregistervm --delete*`,
    when: CommandPattern.isForReal,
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
